import { BUN } from '@exgen/process';
import { findEntryPoint, type ProgramLanguage, sourcesOf } from '../core/io/program.ts';
import { BUILD_ALLOWANCE } from '../core/suite/commands.ts';
import { absentPackage } from './packages.ts';

export const bunProgram: ProgramLanguage = {
  languages: ['javascript', 'typescript'],
  tools: ['bun'],
  sample: { 'main.js': 'console.log(1);' },
  versions: async () => ({ bun: Bun.version }),
  prepare: async (exercise) => ({
    mounts: [],
    absentPackage: (message) => absentPackage(message, exercise),
    async build(sandbox, files, { main: stated }) {
      const main = await findEntryPoint(
        new Map([...sourcesOf('javascript', files), ...sourcesOf('typescript', files)]),
        stated,
      );
      if (typeof main !== 'string') return { errors: [main] };
      const argv = [process.execPath, 'build', '--config=/dev/null', '--no-bundle', '--target=bun', `./${main}`];
      const { code, stderr } = await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE);
      if (code === 0)
        return {
          start: (stdin, args, allowance) =>
            sandbox.exec({ argv: [...BUN, `./${main}`, ...args], env: {} }, allowance, stdin),
        };
      const [, message = stderr.slice(-1500), line] = /^error: (.*)\n\s+at .*:(\d+):\d+$/m.exec(stderr) ?? [];
      return { errors: [{ message, file: main, line: Number(line) || undefined }] };
    },
  }),
};
