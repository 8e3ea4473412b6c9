import { encodeText, parseJson } from '@exgen/files';
import { ExgenError, type HiddenTests } from '@exgen/protocol';
import { z } from 'zod';
import type { FunctionTests, SplitAssert } from '../core/hidden-tests/judges.ts';
import type { ProgramBuilder } from '../core/io/program.ts';
import { borrowSandbox } from '../core/machine/sandbox-pool.ts';
import type { SuiteOptions, Testable } from '../core/suite/framework.ts';
import { pythonBuilder } from './program.ts';
import { forkServer } from './server.ts';

const SERVER = 'solution_server.py';

const Split = z.array(
  z.object({ code: z.string(), expected: z.array(z.string()) }).or(z.object({ error: z.string() })),
);

const [MOST_KEPT, LONGEST_KEPT] = [1024, 16 * 1024];
const splits = new Map<string, SplitAssert[]>();

export const functionTests: FunctionTests = { packageList: 'requirements.txt', prepare, splitAsserts };

async function prepare(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder> {
  const server = await forkServer(SERVER, exercise);
  const style = {
    style: hidden.style,
    ...(hidden.style !== 'stdin' && { function: hidden.function }),
    ...(hidden.style === 'assert' && { prompt: hidden.prompt }),
  };
  const { unresolved, absentPackage } = server.dependencies;
  const cure =
    unresolved ?? 'List its package under python_packages, or name an interpreter that has it with --python.';
  return {
    ...pythonBuilder(server, style),
    absentPackage(message) {
      const module = /No module named '(\w+)'/.exec(message)?.[1];
      return module && absentPackage?.(message) && `The program imports ${module}, which is not available. ${cure}`;
    },
  };
}

/** A case's are kept for its next candidates. */
async function splitAsserts(tests: string[], exercise: Testable, options: SuiteOptions): Promise<SplitAssert[]> {
  const text = JSON.stringify(tests);
  const split = splits.get(text) ?? (await splitInSandbox(text, exercise, options));
  if (splits.size >= MOST_KEPT) splits.clear();
  if (text.length <= LONGEST_KEPT) splits.set(text, split);
  return split;
}

/** Python reads them, in a sandbox that no program ever gets. */
async function splitInSandbox(tests: string, exercise: Testable, options: SuiteOptions): Promise<SplitAssert[]> {
  const server = await forkServer(SERVER, exercise);
  await using lease = await borrowSandbox('asserts', server.dependencies.mounts, options);
  const { stdout, stderr } = await server.run(lease.sandbox, { style: 'split', seed: 0 }, encodeText(tests));
  const { data: split } = Split.safeParse(parseJson(stdout.toString()));
  if (!split) throw new ExgenError('input', `The case's tests cannot be read. ${stderr.trim().split('\n').at(-1)}`);
  lease.keep();
  return split.map((test, index) => {
    if ('error' in test) throw new ExgenError('input', `Test ${index + 1} of the case is no Python: ${test.error}`);
    return test;
  });
}
