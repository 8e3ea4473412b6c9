import { readBundle } from '@exgen/exercise';
import { readTree, type Tree } from '@exgen/files';
import { type Check, Duration, durationMs, type Evaluator, ExgenError } from '@exgen/protocol';
import { openSuite, type Suite, type SuiteResult, toolVersions } from '@exgen/toolchains';
import { z } from 'zod';
import { respond } from '../response.ts';
import { complete } from './complete.ts';
import { solutionPasses } from './solution-passes.ts';
import { starterFails } from './starter-fails.ts';
import type { ExerciseCheck, Subject } from './subject.ts';

const CHECKS: readonly ExerciseCheck[] = [complete, solutionPasses, starterFails];

/** Another program gets this many times the solution's time, and at least the floor. */
const [TIME_FACTOR, TIME_FLOOR_MS] = [5, 3000];

const Parameters = z.strictObject({
  time_limit: Duration.default('20s').describe("For all of the solution's tests together."),
  memory_mb: z.int().min(64).max(3072).default(1024),
});

/** Is the exercise sound? */
export const checksEvaluator: Evaluator = {
  name: 'checks',
  version: '1',
  tasks: ['exercise'],
  parameters: Parameters,
  executes: true,
  toolVersions,
  async evaluate(request, { isolation, signal }) {
    const parameters = Parameters.parse(request.parameters);
    const timeLimitMs = durationMs(parameters.time_limit);
    const bundle = readBundle(readTree(request.candidate_dir));
    const { settings, solution, starter, tests } = bundle;
    let suite: Suite | undefined;
    const run = async (name: string, files: Tree, limitMs: number): Promise<SuiteResult | undefined> => {
      if (!settings || tests.size === 0 || files.size === 0) return undefined;
      suite ??= await openSuite(
        { settings, solution, tests },
        { isolation, signal, memoryBytes: parameters.memory_mb * 2 ** 20 },
      );
      return suite.run({ name, files, timeLimitMs: limitMs });
    };
    const solutionRun = once(() => run('solution', solution, timeLimitMs));
    const starterRun = once(async () => {
      const reference = await solutionRun();
      const scaled = Math.max(TIME_FLOOR_MS, TIME_FACTOR * (reference?.timeMs ?? 0));
      return run('starter', starter, reference?.status === 'passed' ? scaled : timeLimitMs);
    });
    try {
      const { checks, metrics } = await runChecks({ bundle, solutionRun, starterRun });
      return { ...respond(checks, metrics), toolchains: suite?.versions };
    } catch (error) {
      if (error instanceof ExgenError) return { verdict: 'error', message: error.message };
      throw error;
    } finally {
      await suite?.[Symbol.asyncDispose]();
    }
  },
};

async function runChecks(subject: Subject): Promise<{ checks: Check[]; metrics: Record<string, number> }> {
  const checks: Check[] = [];
  const allMetrics: Record<string, number> = {};
  for (const { id, run } of CHECKS) {
    const { metrics, ...result } = await run(subject);
    checks.push({ id, ...result });
    Object.assign(allMetrics, metrics);
  }
  return { checks, metrics: allMetrics };
}

function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= compute());
}
