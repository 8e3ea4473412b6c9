import { channel } from 'node:diagnostics_channel';
import { join, relative } from 'node:path';
import { nest, type Tree } from '@exgen/files';
import { Sandbox, SandboxLost } from '@exgen/process';
import { ExgenError, type ToolVersions } from '@exgen/protocol';
import { toolchainFor } from './registry.ts';
import { normaliseSources, overlay } from './sources.ts';
import { summariseReport } from './suite-result.ts';
import type { Runner, SuiteOptions, SuiteResult, Testable, Variant } from './toolchain.ts';

const OUTPUT_BYTES = 64 * 2 ** 20;

/** Tells of each run, as a `SuiteRun`, so that a benchmark can give a peer the very same work. */
export const SUITE_RUNS = channel('exgen:suite-run');

export interface SuiteRun {
  exercise: Testable;
  variant: Variant;
  /** The program and the tests, as they lay in the sandbox. */
  work: Tree;
  result: SuiteResult;
}

/** An exercise's tests in a live sandbox. Variants run one at a time, and none can affect the next. */
export interface Suite extends AsyncDisposable {
  versions: ToolVersions;
  /**
   * What the program does is in the result. What this machine lacks is thrown, as an `environment` error. Run the
   * solution first: once a variant has had all that it needs, another's failed import is that variant's own fault.
   */
  run(variant: Variant): Promise<SuiteResult>;
}

/** The sandboxes that a second suite may use, with their mounts as text. */
const shareable = new WeakMap<Suite, { sandbox: Sandbox; mounts: string }>();

/** `host` is an open suite of the same candidate and options. Its sandbox is used if it fits, so the two must take turns. */
export async function openSuite(original: Testable, options: SuiteOptions, host?: Suite): Promise<Suite> {
  const { isolation, signal } = options;
  const exercise = {
    ...original,
    solution: normaliseSources(original.solution),
    tests: normaliseSources(original.tests),
  };
  const runner = await toolchainFor(exercise).prepare(exercise, options);
  const mounts = JSON.stringify(runner.mounts);
  const offered = runner.sharesSandbox && host ? shareable.get(host) : undefined;
  const borrowed = offered?.mounts === mounts ? offered.sandbox : undefined;
  const sandbox =
    borrowed ??
    new Sandbox({
      isolation,
      signal,
      mounts: runner.mounts,
      processes: runner.processes,
      reservesMemory: runner.reservesMemory,
    });
  const mount = exercise.settings.mount || '.';
  const memoryBytes = Math.min(
    options.memoryBytes,
    (exercise.settings.limits?.memory_mb ?? Number.POSITIVE_INFINITY) * 2 ** 20,
  );
  let isProven = false;

  const runOnce = async (variant: Variant): Promise<SuiteResult> => {
    const program = nest(normaliseSources(variant.files), mount);
    const work = overlay(program, runner.tests);
    await sandbox.reset();
    await sandbox.put(nest(work, 'work'));
    const allowance = { timeMs: variant.timeLimitMs, memoryBytes, outputBytes: OUTPUT_BYTES };
    const report = await runner.run(sandbox, { ...variant, files: program }, allowance).catch((error: Error) => {
      throw error instanceof SandboxLost || signal?.aborted ? error : new ExgenError('environment', error.message);
    });
    const result = summariseReport(report, variant, {
      root: sandbox.root,
      fileOf: (path) =>
        exercise.tests.has(path)
          ? join('tests', path)
          : program.has(path)
            ? join(variant.name, relative(mount, path))
            : undefined,
    });
    if (!isProven || variant.isIndependent) refuseAbsentPackage(runner, result);
    isProven ||= result.status === 'passed' || result.status === 'failed';
    SUITE_RUNS.publish({ exercise, variant, work, result } satisfies SuiteRun);
    return result;
  };

  const suite: Suite = {
    versions: runner.versions,
    async run(variant) {
      const without = (status: SuiteResult['status'], message: string): SuiteResult => ({
        status,
        tests: [],
        diagnostics: [{ message }],
        timeMs: 0,
      });
      // Given no file, a framework would search the program for tests of its own.
      if (runner.testFiles.length === 0)
        return without('no-tests-ran', 'No file in tests/ is named as the framework expects of a test file.');
      // Once may be this machine's fault. Twice, in a new sandbox, is the program's.
      for (let tries = 0; tries < 2; tries++) {
        try {
          return await runOnce(variant);
        } catch (error) {
          if (!(error instanceof SandboxLost)) throw error;
        }
      }
      return without('crash', 'It ended or froze the test runner.');
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([borrowed ? undefined : sandbox[Symbol.asyncDispose](), runner.close?.()]);
    },
  };
  if (runner.sharesSandbox) shareable.set(suite, { sandbox, mounts });
  return suite;
}

/** Puts what the exercise declares into the cache, and runs nothing. */
export async function resolveDependencies(exercise: Testable): Promise<ToolVersions> {
  const runner = await toolchainFor(exercise).prepare(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  await runner.close?.();
  if (runner.unresolved) throw new ExgenError('environment', runner.unresolved);
  return runner.versions;
}

function refuseAbsentPackage(runner: Runner, { status, tests, diagnostics }: SuiteResult): void {
  if (status === 'passed') return;
  for (const { message } of [...diagnostics, ...tests]) {
    const absent = message && runner.absentPackage(message, status);
    if (absent) throw new ExgenError('environment', absent);
  }
}
