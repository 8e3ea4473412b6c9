import { join } from 'node:path';
import type { Tree } from '@exgen/files';
import { ExgenError, type Finding, type ToolVersions } from '@exgen/protocol';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import type { IoCase } from './cases.ts';
import { ACCEPTS, openValidator, REJECTS } from './validator.ts';

export interface Checker {
  versions: ToolVersions;
  files: Tree;
  /** Builds it on first use. Empty when it is ready. */
  buildErrors(): Promise<Finding[]>;
  /** Why the output is wrong; undefined when it is right. `broken` when the checker gave no verdict. */
  judge(test: IoCase, output: Uint8Array, args: string[]): Promise<{ message: string; broken: boolean } | undefined>;
  close(): Promise<void>;
}

/** A checker sees the answers, so it gets a sandbox of its own. It is called as Kattis calls an output validator. */
export async function openChecker(exercise: Testable, path: string, options: SuiteOptions): Promise<Checker> {
  const files = new Map([...exercise.tests].filter(([name]) => `${name}/`.startsWith(join(path, '/'))));
  const validator = await openValidator(exercise, files, options);
  if (!validator && files.size > 0)
    throw new ExgenError('environment', `The checker ${path} is in a language that exgen does not run.`);
  let serial = 0;
  return {
    versions: validator?.versions ?? {},
    files,
    async buildErrors() {
      if (!validator) return [{ message: `The checker ${path} is not in tests/.` }];
      const errors = await validator.buildErrors();
      return errors.map((error) => ({ ...error, message: `The checker does not build: ${error.message}` }));
    },
    async judge({ input, answer = new Uint8Array() }, output, args) {
      if (!validator) throw new Error('The checker is not built.');
      const feedback = `report/feedback-${serial++}`;
      const given = { 'report/case.in': input, 'report/case.ans': answer };
      const paths = [...Object.keys(given), `${feedback}/`].map((each) => join(validator.root, each));
      const result = `${feedback}/judgemessage.txt`;
      const files = new Map(Object.entries({ ...given, [result]: new Uint8Array() }));
      const { verdict, ending, said, stderr } = await validator.run(output, [...paths, ...args], { files, result });
      if (verdict === 'accepts') return undefined;
      if (verdict === 'rejects') return { message: said || 'The checker rejects the output.', broken: false };
      return { message: `The checker ${ending}, and not with ${ACCEPTS} or ${REJECTS}. ${stderr}`, broken: true };
    },
    close: async () => validator?.close(),
  };
}
