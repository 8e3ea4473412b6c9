import { join } from 'node:path';
import { encodeText, parseJson } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import { ExgenError, Finding, type HiddenTests } from '@exgen/protocol';
import { z } from 'zod';
import { BUILD_ALLOWANCE } from '../commands.ts';
import { findEntryPoint, type ProgramBuilder, sourcesOf } from '../io/program.ts';
import { type ForkServer, forkServer } from '../python/server.ts';
import type { SuiteOptions, Testable } from '../toolchain.ts';
import { borrowSandbox } from './pool.ts';

const SERVER = 'solution_server.py';
const [STDIN, STDOUT] = ['report/stdin', 'report/stdout'];

const Split = z.array(
  z.object({ code: z.string(), expected: z.array(z.string()) }).or(z.object({ error: z.string() })),
);

/** Its programs take the test on stdin. For a call or asserts, their stdout is the result, and is empty without one. */
export async function pythonSolution(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder> {
  const server = await forkServer(SERVER, exercise);
  const style = {
    style: hidden.style,
    ...(hidden.style !== 'stdin' && { function: hidden.function }),
    ...(hidden.style === 'assert' && { prompt: hidden.prompt }),
  };
  return {
    ...server,
    async build(sandbox, files) {
      const main = await findEntryPoint(sourcesOf('python', files), undefined);
      if (typeof main !== 'string') return { errors: [main] };
      const compiled = await ask(
        server,
        sandbox,
        { style: 'stdin', main, compile_only: true },
        new Uint8Array(),
        BUILD_ALLOWANCE,
      );
      const { data: error } = Finding.safeParse(parseJson(compiled.stdout.toString()));
      if (error) return { errors: [error] };
      return { start: (stdin, args, allowance) => ask(server, sandbox, { ...style, main, args }, stdin, allowance) };
    },
  };
}

/** Each test without its expected literals, and those. Python reads them, in a sandbox that no program ever gets. */
export async function splitAsserts(
  tests: readonly string[],
  exercise: Testable,
  options: SuiteOptions,
): Promise<{ code: string; expected: string[] }[]> {
  const server = await forkServer(SERVER, exercise);
  await using lease = await borrowSandbox('asserts', server.mounts, options);
  const { stdout, stderr } = await ask(
    server,
    lease.sandbox,
    { style: 'split' },
    encodeText(JSON.stringify(tests)),
    BUILD_ALLOWANCE,
  );
  const { data: split } = Split.safeParse(parseJson(stdout.toString()));
  if (!split) throw new ExgenError('input', `The case's tests cannot be read. ${stderr.trim().split('\n').at(-1)}`);
  lease.keep();
  return split.map((test, index) => {
    if ('error' in test) throw new ExgenError('input', `Test ${index + 1} of the case is no Python: ${test.error}`);
    return test;
  });
}

async function ask(
  server: ForkServer,
  sandbox: Sandbox,
  request: object,
  stdin: Uint8Array,
  allowance: Allowance,
): Promise<Execution> {
  await sandbox.put(
    new Map([
      [STDIN, stdin],
      [STDOUT, new Uint8Array()],
    ]),
  );
  const files = {
    stdin: join(sandbox.root, STDIN),
    stdout: join(sandbox.root, STDOUT),
    output_bytes: allowance.outputBytes,
  };
  const execution = await server.call(sandbox, { ...request, ...files }, 0, allowance);
  const excess = execution.excess ?? (execution.signal === 'SIGXFSZ' ? 'output' : null);
  return { ...execution, excess, stdout: (!excess && (await sandbox.get(STDOUT))) || Buffer.alloc(0) };
}
