import { encodeText, parseJson } from '@exgen/files';
import { ExgenError, type HiddenTests } from '@exgen/protocol';
import { z } from 'zod';
import type { ProgramBuilder } from '../core/io/program.ts';
import { borrowSandbox } from '../core/machine/sandbox-pool.ts';
import { BUILD_ALLOWANCE } from '../core/suite/commands.ts';
import type { SuiteOptions, Testable } from '../core/suite/framework.ts';
import { pythonBuilder, runFork } from './program.ts';
import { forkServer } from './server.ts';

const SERVER = 'solution_server.py';

const Split = z.array(
  z.object({ code: z.string(), expected: z.array(z.string()) }).or(z.object({ error: z.string() })),
);

type SplitTest = { code: string; expected: string[] };

const [MOST_KEPT, LONGEST_KEPT] = [1024, 16 * 1024];
const splits = new Map<string, SplitTest[]>();

/** Its programs take the test on stdin. For a call or asserts, their stdout is the result, and is empty without one. */
export async function pythonSolution(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder> {
  const server = await forkServer(SERVER, exercise);
  const style = {
    style: hidden.style,
    ...(hidden.style !== 'stdin' && { function: hidden.function }),
    ...(hidden.style === 'assert' && { prompt: hidden.prompt }),
  };
  return pythonBuilder(server, style);
}

/** Each test without its expected literals, and those. A case's are kept for its next candidates. */
export async function splitAsserts(
  tests: readonly string[],
  exercise: Testable,
  options: SuiteOptions,
): Promise<SplitTest[]> {
  const text = JSON.stringify(tests);
  const split = splits.get(text) ?? (await splitInSandbox(text, exercise, options));
  if (splits.size >= MOST_KEPT) splits.clear();
  if (text.length <= LONGEST_KEPT) splits.set(text, split);
  return split;
}

/** Python reads them, in a sandbox that no program ever gets. */
async function splitInSandbox(tests: string, exercise: Testable, options: SuiteOptions): Promise<SplitTest[]> {
  const server = await forkServer(SERVER, exercise);
  await using lease = await borrowSandbox('asserts', server.mounts, options);
  const { stdout, stderr } = await runFork(
    server,
    lease.sandbox,
    { style: 'split' },
    encodeText(tests),
    0,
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
