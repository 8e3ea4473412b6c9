import { join } from 'node:path';
import { treeDigest } from '@exgen/files';
import { BUN } from '@exgen/process';
import { type BuiltProgram, findMainFile, type ProgramRunner, withExtensions } from '../core/io/program.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import { readManifest } from './manifest.ts';
import { openImportedPackages } from './packages.ts';
import { RUNNER_FOLDER } from './runner-files.ts';
import { syntax } from './syntax/index.ts';

const AS_SCRIPT = join(RUNNER_FOLDER, 'as-script.ts');

export const bunProgram: ProgramRunner = {
  tools: ['bun'],
  sample: 'console.log(1);',
  versions: async () => ({ bun: Bun.version }),
  async prepare(exercise) {
    const packages = await openImportedPackages(readManifest(exercise));
    const env = { NODE_PATH: packages.folder ?? '' };
    // The solution runs dozens of times, and to look at it takes as long as a test.
    const scripts = new Set<string>();
    return {
      ...packages,
      mounts: [RUNNER_FOLDER, ...packages.mounts],
      async build(sandbox, files, { main: stated }) {
        const main = await findMainFile(withExtensions(files, Object.keys(syntax.grammars)), stated);
        if (typeof main !== 'string') return { errors: [main] };
        const start = (...entry: string[]): BuiltProgram => {
          const run = [...BUN, '--preload', join(RUNNER_FOLDER, 'node-console.ts'), ...entry];
          return {
            start: (stdin, args, allowance) => sandbox.exec({ argv: [...run, ...args], env }, allowance, stdin),
          };
        };
        // As Node tells a script from a module: it compiles as the body of a function.
        const compile = { argv: [...BUN, AS_SCRIPT, 'compile', `./${main}`], env: {} };
        const key = `${main} ${treeDigest(files)}`;
        if (scripts.has(key) || (/\.c?js$/.test(main) && (await sandbox.exec(compile, BUILD_ALLOWANCE)).code === 0)) {
          scripts.add(key);
          return start(AS_SCRIPT, 'run', `./${main}`);
        }
        const argv = [process.execPath, 'build', '--config=/dev/null', '--no-bundle', '--target=bun', `./${main}`];
        const { code, stderr } = await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE);
        const [, message = stderr.slice(-1500), line] = /^error: (.*)\n\s+at .*:(\d+):\d+$/m.exec(stderr) ?? [];
        if (code !== 0) return { errors: [{ message, file: main, line: Number(line) || undefined }] };
        return start(`./${main}`);
      },
    };
  },
};
