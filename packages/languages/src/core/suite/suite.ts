import { channel } from 'node:diagnostics_channel';
import { SandboxLost } from '@exgen/process';
import { ExgenError, errorCode, type ToolVersions } from '@exgen/protocol';
import { LANGUAGES } from '../../list.ts';
import { inspectCacheAgain } from '../machine/cache.ts';
import { asMachineFault, refuseKilledSandbox, requireRoom } from '../machine/machine-fault.ts';
import type { PreparedFramework, SuiteOptions, SuiteResult, Testable, Variant } from './framework.ts';
import { openSession, runSample, type Session, type SuiteRun } from './session.ts';
import { toolchainFor } from './toolchains.ts';

/** Tells of each run, as a `SuiteRun`, so that a benchmark can give a peer the very same work. */
export const SUITE_RUNS = channel('exgen:suite-run');
const KILLED = /was killed by SIG(KILL|TERM)|exited with code 143/;

/** An exercise's tests in a live sandbox. Variants run one at a time, and none can affect the next. */
export interface Suite extends AsyncDisposable {
  versions: ToolVersions;
  /** For another suite to share its sandbox. */
  session: Session;
  /**
   * What the program does is in the result. What this machine lacks is thrown, as an `environment` error. Run the
   * solution first: once a variant has had all that it needs, another's failed import is that variant's own fault.
   */
  run(variant: Variant): Promise<SuiteResult>;
}

/** `host` is an open suite of the same candidate and options. Its sandbox is used if it fits, so the two must take turns. */
export async function openSuite(exercise: Testable, options: SuiteOptions, host?: Suite): Promise<Suite> {
  const session = await openSession(exercise, options, host?.session).catch((error) => {
    throw errorCode(error) ? asMachineFault(error) : error;
  });
  const { runner, toolchain } = session;
  let hasAllItNeeds = false;
  // The host has run the solution.
  let hasWorked = host !== undefined;

  const runOnSoundMachine = async (variant: Variant): Promise<SuiteResult> => {
    const result = await runUndisturbed(session, variant, options);
    if (result.status !== 'passed') {
      const isSolution = variant.files === exercise.solution;
      requireRoom(options.isolation);
      if (isSolution) inspectCacheAgain();
      if (mayBeMachine(result, hasWorked && !isSolution)) await runSample(toolchain, options, session);
    }
    hasWorked = true;
    return result;
  };

  return {
    versions: session.versions,
    session,
    async run(variant) {
      // Given no file, a framework would search the program for tests of its own.
      if (!(runner.mayHaveTests ?? exercise.tests.keys().some(toolchain.isTestFile)) && !variant.inputs)
        return without('no-tests-ran', 'No file in tests/ is named as the framework expects of a test file.');
      const result = await runOnSoundMachine(variant).catch((error) => {
        options.signal?.throwIfAborted();
        throw asMachineFault(error);
      });
      if (!hasAllItNeeds || variant.isIndependent) refuseAbsentPackage(runner, result);
      hasAllItNeeds ||= result.status === 'passed' || result.status === 'failed';
      return result;
    },
    [Symbol.asyncDispose]: session[Symbol.asyncDispose],
  };
}

/** Puts what the exercise declares into the cache, and runs nothing. */
export async function resolveDependencies(exercise: Testable): Promise<ToolVersions> {
  const toolchain = toolchainFor(exercise);
  const runner = await toolchain.prepare(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  await runner.close?.();
  if (runner.unresolved) throw new ExgenError('environment', runner.unresolved);
  return { ...(await toolchain.versions()), ...runner.versions };
}

/** To be killed once may be chance. Twice, from a clean start, is the program's doing or a lasting fault. */
async function runUndisturbed(session: Session, variant: Variant, { isolation }: SuiteOptions): Promise<SuiteResult> {
  const attempt = (): Promise<SuiteRun | SandboxLost> =>
    session.run(variant).catch((error) => (error instanceof SandboxLost ? error : Promise.reject(error)));
  const first = await attempt();
  const last = first instanceof SandboxLost || looksDisturbed(first.result) ? await attempt() : first;
  if (last instanceof SandboxLost) {
    refuseKilledSandbox(first instanceof SandboxLost ? [first, last] : [last], isolation);
    return without('crash', 'It ended or froze the test runner.');
  }
  SUITE_RUNS.publish(last);
  return last.result;
}

/** A compiler that was killed names no line. */
function looksDisturbed(result: SuiteResult): boolean {
  if (result.status === 'did-not-build') return !isPlaced(result);
  return (
    result.status !== 'passed' &&
    [...result.diagnostics, ...result.tests].some(({ message }) => mayBeDisturbed(message))
  );
}

/**
 * Whether a trivial exercise must pass before this failure counts. `isLikely`: the tools have worked before, and the
 * program is one that may well fail, such as a mutant.
 */
function mayBeMachine(result: SuiteResult, isLikely: boolean): boolean {
  if (result.status === 'failed') return !isLikely && !isPlaced(result);
  const metLimit = ['timeout', 'memory', 'output-limit'].includes(result.status);
  return !isLikely || !(metLimit || isPlaced(result));
}

/** It names a line of the candidate, which a tool that cannot start does not. */
function isPlaced({ diagnostics, tests }: SuiteResult): boolean {
  const failures = tests.filter(({ status }) => status !== 'unreported' && status !== 'passed');
  return [...diagnostics, ...failures].some(({ file, line }) => file && line);
}

function without(status: SuiteResult['status'], message: string): SuiteResult {
  return { status, tests: [], diagnostics: [{ message }], timeMs: 0 };
}

function refuseAbsentPackage(runner: PreparedFramework, { status, tests, diagnostics }: SuiteResult): void {
  if (status === 'passed') return;
  for (const { message } of [...diagnostics, ...tests]) {
    const absent = message && runner.absentPackage?.(message, status);
    if (absent) throw new ExgenError('environment', absent);
  }
}

/**
 * Whether it reads as if another program had ended ours, or a tool had got no memory to start. A program can bring
 * these about too, so they are a reason to run it again, and no more.
 */
export function mayBeDisturbed(message = ''): boolean {
  return KILLED.test(message) || LANGUAGES.some(({ program }) => program.crash?.cannotStart?.test(message));
}
