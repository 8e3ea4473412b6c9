import { join } from 'node:path';
import { parseJson } from '@exgen/files';
import { Finding } from '@exgen/protocol';
import { BUILD_ALLOWANCE } from '../commands.ts';
import { findEntryPoint, type ProgramLanguage, sourcesOf } from '../io/program.ts';
import { findPython } from './interpreter.ts';
import { forkServer } from './server.ts';

const [STDIN, STDOUT] = ['report/stdin', 'report/stdout'];

export const pythonProgram: ProgramLanguage = {
  languages: ['python'],
  tools: ['python'],
  sample: { 'main.py': 'print(1)\n' },
  versions: async () => ({ python: (await findPython()).version }),
  async prepare(exercise) {
    const server = await forkServer('program_server.py', exercise);
    return {
      mounts: server.mounts,
      unresolved: server.unresolved,
      absentPackage: server.absentPackage,
      async build(sandbox, files, { main: stated, seed }) {
        const main = await findEntryPoint(sourcesOf('python', files), stated);
        if (typeof main !== 'string') return { errors: [main] };
        const paths = { main, stdin: join(sandbox.root, STDIN), stdout: join(sandbox.root, STDOUT) };
        await sandbox.put(new Map([[STDIN, new Uint8Array()]]));
        await server.call(sandbox, { ...paths, compile_only: true }, seed, BUILD_ALLOWANCE);
        const { data: error } = Finding.safeParse(parseJson((await sandbox.get(STDOUT))?.toString() ?? ''));
        if (error) return { errors: [error] };
        return {
          async start(stdin, args, allowance) {
            await sandbox.put(
              new Map([
                [STDIN, stdin],
                [STDOUT, new Uint8Array()],
              ]),
            );
            const execution = await server.call(
              sandbox,
              { ...paths, args, output_bytes: allowance.outputBytes },
              seed,
              allowance,
            );
            const excess = execution.excess ?? (execution.signal === 'SIGXFSZ' ? 'output' : null);
            return { ...execution, excess, stdout: (!excess && (await sandbox.get(STDOUT))) || Buffer.alloc(0) };
          },
        };
      },
    };
  },
};
