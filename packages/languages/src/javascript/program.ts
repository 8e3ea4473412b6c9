import { isMapping, parseJson, textOf, valueAt } from '@exgen/files';
import { BUN } from '@exgen/process';
import { findMainFile, type ProgramRunner, withExtensions } from '../core/io/program.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { Testable } from '../core/suite/framework.ts';
import { syntax } from './syntax/index.ts';

export const bunProgram: ProgramRunner = {
  tools: ['bun'],
  sample: 'console.log(1);',
  versions: async () => ({ bun: Bun.version }),
  prepare: async (exercise) => ({
    mounts: [],
    absentPackage: (message) => absentPackage(message, exercise),
    async build(sandbox, files, { main: stated }) {
      const main = await findMainFile(withExtensions(files, Object.keys(syntax.grammars)), stated);
      if (typeof main !== 'string') return { errors: [main] };
      const argv = [process.execPath, 'build', '--config=/dev/null', '--no-bundle', '--target=bun', `./${main}`];
      const { code, stderr } = await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE);
      const [, message = stderr.slice(-1500), line] = /^error: (.*)\n\s+at .*:(\d+):\d+$/m.exec(stderr) ?? [];
      if (code !== 0) return { errors: [{ message, file: main, line: Number(line) || undefined }] };
      const run = [...BUN, `./${main}`];
      return {
        start: (stdin, args, allowance) => sandbox.exec({ argv: [...run, ...args], env: {} }, allowance, stdin),
      };
    },
  }),
};

const WELL_KNOWN =
  `@testing-library/dom @testing-library/react axios chai date-fns dayjs express fast-check immutable jsdom
  lodash lodash-es mathjs mocha moment ramda react react-dom rxjs sinon supertest underscore uuid vue zod`.split(/\s+/);

/** Tells a real package that is not available from an import that is simply wrong. */
export function absentPackage(message: string, { solution, tests }: Testable): string | undefined {
  const name = /^(document|window) is not defined/.test(message)
    ? 'jsdom'
    : /Cannot find (?:package|module) ['"]((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(message)?.[1];
  if (!name) return undefined;
  const required = [solution, tests]
    .map((tree) => parseJson(textOf(tree, 'package.json')))
    .flatMap((manifest) => [valueAt(manifest, ['dependencies']), valueAt(manifest, ['devDependencies'])])
    .flatMap((packages) => (isMapping(packages) ? Object.keys(packages) : []));
  if (![...WELL_KNOWN, ...required].includes(name)) return undefined;
  return `The exercise needs the npm package ${name}. exgen runs JavaScript with Bun alone; use a process evaluator for such exercises.`;
}
