import { join } from 'node:path';
import { parseJson } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import { Finding } from '@exgen/protocol';
import {
  findMainFile,
  type ProgramBuilder,
  type ProgramRunner,
  type StartProgram,
  withExtensions,
} from '../core/io/program.ts';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import { findPython } from './interpreter.ts';
import { type ForkRequest, type ForkServer, forkServer } from './server.ts';
import { syntax } from './syntax/index.ts';

const [STDIN, STDOUT] = ['report/stdin', 'report/stdout'];

export const pythonProgram: ProgramRunner = {
  tools: ['python'],
  sample: 'print(1)\n',
  crash: {
    outOfMemory: /^MemoryError|std::bad_alloc/m,
    frames: (stderr) => [...stderr.matchAll(/^[ \t]+File "(.+)", line (\d+)/gm)].reverse(),
  },
  versions: async () => ({ python: (await findPython()).version }),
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
        const { stdout } = await runFork(server, sandbox, { main, compile_only: true, seed });
        const { data: error } = Finding.safeParse(parseJson(stdout.toString()));
        return error ? [error] : [];
      };
      const start: StartProgram = (stdin, args, allowance) =>
        runFork(server, sandbox, { ...settings, main, args, seed }, stdin, allowance);
      if (mayDefer) return { start, check };
      const errors = await check();
      return errors.length > 0 ? { errors } : { start };
    },
  };
}

/** One request, whose stdin and stdout are files. */
export async function runFork(
  server: ForkServer,
  sandbox: Sandbox,
  request: ForkRequest,
  stdin: Uint8Array = new Uint8Array(),
  allowance: Allowance = BUILD_ALLOWANCE,
): Promise<Execution> {
  const streams = { stdin: join(sandbox.root, STDIN), stdout: join(sandbox.root, STDOUT) };
  const files = new Map([[STDIN, stdin]]).set(STDOUT, new Uint8Array());
  const whole = { ...request, ...streams, output_bytes: allowance.outputBytes };
  const execution = await server.call(sandbox, whole, allowance, { files, result: STDOUT });
  const excess = execution.excess ?? (execution.signal === 'SIGXFSZ' ? 'output' : null);
  return { ...execution, excess, stdout: (!excess && execution.result) || Buffer.alloc(0) };
}
