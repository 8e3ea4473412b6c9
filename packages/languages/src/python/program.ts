import { parseJson } from '@exgen/files';
import { Finding } from '@exgen/protocol';
import {
  type CrashPatterns,
  commandRunner,
  findMainFile,
  type ProgramBuilder,
  type ProgramRunner,
  withExtensions,
} from '../core/io/program.ts';
import { findPython, pythonVersions } from './interpreter.ts';
import { type ForkServer, forkServer } from './server.ts';
import { syntax } from './syntax/index.ts';

const crash: CrashPatterns = {
  outOfMemory: /^MemoryError|std::bad_alloc/m,
  frames: (stderr) => [...stderr.matchAll(/^[ \t]+File "(.+)", line (\d+)/gm)].reverse(),
};

const pypy = commandRunner(
  { tools: [{ name: 'pypy3' }], run: ({ main }) => ['pypy3', '-B', main], sample: 'print(1)\n', crash },
  ['.py'],
  syntax,
);

export const pythonProgram: ProgramRunner = {
  tools: ['python'],
  sample: 'print(1)\n',
  crash,
  jit: pypy,
  versions: async () => pythonVersions(await findPython()),
  prepare: async (exercise) => pythonBuilder(await forkServer('program_server.py', exercise)),
};

/** `settings` go to the server with each request. */
export function pythonBuilder(server: ForkServer, settings: object = {}): ProgramBuilder {
  return {
    ...server.dependencies,
    async build(sandbox, files, { main: stated, seed, mayDefer }) {
      const main = await findMainFile(withExtensions(files, ['.py']), stated, syntax);
      if (typeof main !== 'string') return { errors: [main] };
      const check = async (): Promise<Finding[]> => {
        const { stdout } = await server.run(sandbox, { main, compile_only: true, seed });
        const { data: error } = Finding.safeParse(parseJson(stdout.toString()));
        return error ? [error] : [];
      };
      const errors = mayDefer ? [] : await check();
      if (errors.length > 0) return { errors };
      return {
        start: (stdin, args, allowance) => server.run(sandbox, { ...settings, main, args, seed }, stdin, allowance),
        check,
      };
    },
  };
}
