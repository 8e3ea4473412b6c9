import { join, relative } from 'node:path';
import { nest, type Tree } from '@exgen/files';
import { Sandbox } from '@exgen/process';
import { requireRoom } from '../machine/machine-fault.ts';
import type { PreparedFramework, SuiteOptions, SuiteResult, Testable, Variant } from './framework.ts';
import { normaliseSources } from './sources.ts';
import { summariseReport } from './suite-result.ts';
import { type Toolchain, toolchainFor } from './toolchains.ts';
import { overlay } from './trees.ts';

const OUTPUT_BYTES = 64 * 2 ** 20;

export interface SuiteRun {
  exercise: Testable;
  variant: Variant;
  /** The program and the tests, as they lay in the sandbox. */
  work: Tree;
  result: SuiteResult;
}

/** An exercise's tests in a sandbox. It does not ask whose fault a failure is; a `Suite` does. */
export interface Session extends AsyncDisposable {
  toolchain: Toolchain;
  runner: PreparedFramework;
  run(variant: Variant): Promise<SuiteRun>;
  /** The sandbox, for a runner that can use it in turn with this one. */
  lend(other: PreparedFramework): Sandbox | undefined;
}

export async function openSession(original: Testable, options: SuiteOptions, host?: Session): Promise<Session> {
  const { isolation, signal } = options;
  const exercise = {
    ...original,
    solution: normaliseSources(original.solution),
    tests: normaliseSources(original.tests),
  };
  const toolchain = toolchainFor(exercise);
  requireRoom(isolation);
  const runner = await toolchain.prepare(exercise, options);
  const borrowed = host?.lend(runner);
  const sandbox = borrowed ?? new Sandbox({ isolation, signal, ...sandboxNeeds(runner) });
  const mount = exercise.settings.mount || '.';
  const memoryBytes = Math.min(
    options.memoryBytes,
    (exercise.settings.limits?.memory_mb ?? Number.POSITIVE_INFINITY) * 2 ** 20,
  );
  return {
    toolchain,
    runner,
    async run(variant) {
      const program = nest(normaliseSources(variant.files), mount);
      const work = overlay(program, runner.tests);
      await sandbox.reset();
      await sandbox.put(nest(work, 'work'));
      const allowance = { timeMs: variant.timeLimitMs, memoryBytes, outputBytes: OUTPUT_BYTES };
      const report = await runner.run(sandbox, { ...variant, files: program }, allowance);
      const candidatePath = (path: string): string | undefined => {
        if (exercise.tests.has(path)) return join('tests', path);
        return program.has(path) ? join(variant.name, relative(mount, path)) : undefined;
      };
      return {
        exercise,
        variant,
        work,
        result: summariseReport(report, variant, { root: sandbox.root, candidatePath }),
      };
    },
    lend: (other) =>
      !runner.needsOwnSandbox && !other.needsOwnSandbox && Bun.deepEquals(sandboxNeeds(runner), sandboxNeeds(other))
        ? sandbox
        : undefined,
    async [Symbol.asyncDispose]() {
      await Promise.all([borrowed ? undefined : sandbox[Symbol.asyncDispose](), runner.close?.()]);
    },
  };
}

function sandboxNeeds({
  mounts,
  processes,
  reservesMemory,
}: PreparedFramework): Pick<PreparedFramework, 'mounts' | 'processes' | 'reservesMemory'> {
  return { mounts, processes, reservesMemory };
}
