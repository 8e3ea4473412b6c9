import { delimiter, join } from 'node:path';
import { parseJson } from '@exgen/files';
import type { Allowance, Execution, Sandbox, Transfer } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { aliases, BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { Dependencies, Testable } from '../core/suite/framework.ts';
import type { EarlyImports } from './early-imports.ts';
import { installationStamp } from './installed.ts';
import { findPython, type Python, RUNNER_FOLDER } from './interpreter.ts';
import { absentPackage, readRequirements } from './packages.ts';
import { installWheels, requiredVersions } from './wheels.ts';

const [STDIN, STDOUT] = ['report/stdin', 'report/stdout'];

const ForkEnding = z.object({ code: z.int().nullable(), signal: z.string().nullable() });

export interface ForkServer {
  dependencies: Dependencies;
  /** Runs one request in a fresh fork. The exit code and signal are the fork's. */
  call(sandbox: Sandbox, request: ForkRequest, allowance: Allowance, extras?: Extras): Promise<Execution>;
  /** The same for a program, whose stdin and stdout are files. */
  run(sandbox: Sandbox, request: ForkRequest, stdin?: Uint8Array, allowance?: Allowance): Promise<Execution>;
}

type ForkRequest = { seed: number; [setting: string]: unknown };

/** All but the transfer are the server's, so a change in them costs a new one. */
type Extras = Transfer & { args?: string[]; hashSeed?: number; imports?: EarlyImports };

/** One of the servers in `runner/`, with the packages that the exercise declares and those of `path`. */
export async function forkServer(script: string, exercise: Testable, path: string[] = []): Promise<ForkServer> {
  const stamp = installationStamp((await findPython()).sites);
  const { python, folders, dependencies } = await openPackages(exercise, path);
  const commands = aliases(['python', 'python3'], [python.executable]);
  const server: ForkServer = {
    dependencies,
    async call(sandbox, request, allowance, extras = {}) {
      const { files = new Map(), result, args = [], hashSeed = request.seed, imports } = extras;
      const program = {
        // Without -B, variants of one length and second would share stale bytecode.
        argv: [
          python.executable,
          '-B',
          '-s',
          ...['start_server.py', script].map((name) => join(RUNNER_FOLDER, name)),
          ...args,
        ],
        canIsolate: true,
        env: {
          ...(folders.length > 0 && { EXGEN_PYTHONPATH: folders.join(delimiter) }),
          ...(imports && { EXGEN_EARLY_IMPORTS: JSON.stringify(imports) }),
          // A warm server has imported the earlier packages, so other ones need another server.
          EXGEN_PACKAGES: stamp,
          PYTHONHASHSEED: `${hashSeed}`,
          PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
          // Numeric libraries would start a thread per core, past the limit on processes.
          OMP_NUM_THREADS: '1',
        },
      };
      const transfer = { files: new Map([...commands, ...files]), result };
      const folder = join(sandbox.root, 'work');
      const execution = await sandbox.call(program, { ...request, folder }, allowance, transfer);
      if (installationStamp(python.sites) !== stamp)
        throw new MachineFault("Python's packages changed while the tests ran, so their result does not count.");
      return { ...execution, ...ForkEnding.safeParse(parseJson(execution.stdout.toString())).data };
    },
    async run(sandbox, request, stdin = new Uint8Array(), allowance = BUILD_ALLOWANCE) {
      const streams = { stdin: join(sandbox.root, STDIN), stdout: join(sandbox.root, STDOUT) };
      const files = new Map([[STDIN, stdin]]).set(STDOUT, new Uint8Array());
      const execution = await server.call(sandbox, { ...request, ...streams }, allowance, { files, result: STDOUT });
      const excess = execution.excess ?? (execution.signal === 'SIGXFSZ' ? 'output' : null);
      return { ...execution, excess, stdout: (!excess && execution.result) || Buffer.alloc(0) };
    },
  };
  return server;
}

/** The interpreter, and the folders with the packages that the exercise declares and those of `path`. */
export async function openPackages(
  exercise: Testable,
  path: string[] = [],
): Promise<{ python: Python; folders: string[]; dependencies: Dependencies }> {
  const python = await findPython();
  let unresolved: string | undefined;
  // The interpreter may have what cannot be installed, so a failure matters only once an import fails too.
  const requirements = readRequirements(exercise);
  const installed = await installWheels(python, requirements).catch((error) => {
    if (!(error instanceof ExgenError) || error instanceof MachineFault) throw error;
    unresolved = error.message;
    return [];
  });
  const folders = [installed, path, python.path].flat();
  const dependencies: Dependencies = {
    mounts: [...python.mounts, ...folders],
    versions: requiredVersions(python, requirements, installed),
    unresolved,
    absentPackage: (message) => absentPackage(message, exercise, unresolved),
  };
  return { python, folders, dependencies };
}
