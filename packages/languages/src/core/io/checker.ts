import { join } from 'node:path';
import { nest, type Tree } from '@exgen/files';
import { Sandbox } from '@exgen/process';
import { ExgenError, type Finding, type ToolVersions } from '@exgen/protocol';
import { detectLanguage, findLanguage } from '../../lookup.ts';
import { BUILD_ALLOWANCE } from '../suite/build.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import { describeExit } from '../suite/report.ts';
import type { IoCase } from './cases.ts';
import type { StartProgram } from './program.ts';
import { runSampleProgram } from './sample.ts';

const [ACCEPTS, REJECTS] = [42, 43];
const ALLOWANCE = { ...BUILD_ALLOWANCE, timeMs: 30_000 };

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
  const language = findLanguage(detectLanguage(files.keys()));
  if (!language && files.size > 0)
    throw new ExgenError('environment', `The checker ${path} is in a language that exgen does not run.`);
  const builder = await language?.program.prepare(exercise, options);
  const sandbox = new Sandbox({ ...options, mounts: builder?.mounts ?? [] });
  let start: StartProgram | undefined;
  let serial = 0;
  return {
    versions: { ...(await language?.program.versions()), ...builder?.versions },
    files,
    async buildErrors() {
      if (!language || !builder) return [{ message: `The checker ${path} is not in tests/.` }];
      if (start) return [];
      await sandbox.reset();
      await sandbox.put(nest(files, 'work'));
      const built = await builder.build(sandbox, files, { seed: 0 });
      if ('start' in built) {
        start = built.start;
        return [];
      }
      await runSampleProgram(language, options);
      return built.errors.map((error) => ({ ...error, message: `The checker does not build: ${error.message}` }));
    },
    async judge({ input, answer = new Uint8Array() }, output, args) {
      const run = start;
      if (!language || !run) throw new Error('The checker is not built.');
      // If its sandbox is lost, so is the build.
      start = undefined;
      const feedback = `report/feedback-${serial++}`;
      const given = { 'report/case.in': input, 'report/case.ans': answer };
      await sandbox.put(new Map([...Object.entries(given), [`${feedback}/judgemessage.txt`, new Uint8Array()]]));
      const paths = [...Object.keys(given), `${feedback}/`].map((each) => join(sandbox.root, each));
      const execution = await run(output, [...paths, ...args], ALLOWANCE);
      const { code, excess, stderr } = execution;
      const said = code === REJECTS ? await sandbox.get(`${feedback}/judgemessage.txt`) : undefined;
      start = run;
      if (code === ACCEPTS && !excess) return undefined;
      if (code === REJECTS && !excess)
        return { message: said?.toString().trim() || 'The checker rejects the output.', broken: false };
      await runSampleProgram(language, options);
      const ending = code === null ? describeExit(execution) : `ended with code ${code}`;
      const how = excess ? `passed its ${excess} limit` : ending;
      const message = `The checker ${how}, and not with ${ACCEPTS} or ${REJECTS}. ${stderr.slice(-500)}`;
      return { message, broken: true };
    },
    close: async () => void (await Promise.all([builder?.close?.(), sandbox[Symbol.asyncDispose]()])),
  };
}
