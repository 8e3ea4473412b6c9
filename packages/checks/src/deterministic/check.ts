import { type SuiteResult, type TestResult, toolchainFor, type Variant } from '@exgen/languages';
import { count, type Finding } from '@exgen/protocol';
import { z } from 'zod';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import { RUN_FAILURES, runFailureFindings, testFindings } from '../findings.ts';

type Rerun = (how: Pick<Variant, 'seed' | 'shuffle'>) => Promise<SuiteResult>;

const CAUSES = {
  repeat: 'when it is simply run again',
  seed: 'with another seed for hashing and random numbers',
  order: 'in another order of the tests',
};

/** Does the solution get the same results every time? */
export const deterministic = defineCheck({
  id: 'deterministic',
  summary: 'The results of the tests differ from run to run.',
  // A new seed restarts the warm process that the other checks share.
  runsLast: true,
  async runsApart({ bundle: { settings, solution, tests } }) {
    const exercise = settings && { settings, solution, tests };
    return (exercise && (await toolchainFor(exercise).startsAnewForSeed?.(exercise))) ?? false;
  },
  options: {
    repeats: z.int().min(1).max(100).default(8).describe('Runs of the solution with other seeds and test orders.'),
  },
  async run(context, { repeats }) {
    const first = await context.solutionRun();
    if (first?.status !== 'passed' && first?.status !== 'failed') return SOLUTION_FAILS;
    const { bundle, timeLimitMs } = context;
    const rerun: Rerun = async (how) =>
      (await context.run({ name: 'solution', files: bundle.solution, timeLimitMs, ...how })) ?? first;
    for (let index = 0; index < repeats; index++) {
      // The first run has the seed 0.
      const seed = context.seed * repeats + index + 1;
      const run = await rerun({ seed, shuffle: true });
      if (differs(first, run)) return explain(first, run, seed, rerun);
    }
    const { settings } = bundle;
    const others =
      settings && toolchainFor({ ...bundle, settings }).keepsOrder
        ? count(repeats, 'other seed')
        : count(repeats, 'other seed and test order', 'other seeds and test orders');
    return {
      blockedBy: first.status === 'passed' ? undefined : SOLUTION_FAILS.blockedBy,
      status: 'pass',
      message: `The results are the same with ${others}.`,
    };
  },
});

async function explain(first: SuiteResult, run: SuiteResult, seed: number, rerun: Rerun): Promise<CheckResult> {
  const changed = changedTests(first, run);
  if (run.status === 'timeout' || run.status === 'memory') {
    // It may only have been close to the limit.
    if (!changed.some(({ status }) => status === 'failed'))
      return {
        status: 'warn',
        message: `In one repeat the solution ${RUN_FAILURES[run.status]}.`,
        findings: runFailureFindings(run),
      };
  }
  const cause = await findCause(first, run, seed, rerun);
  const findings: Finding[] = changed.length > 0 ? testFindings(changed) : runFailureFindings(run);
  return {
    status: 'fail',
    message: `The solution gets other results ${CAUSES[cause]}.`,
    findings: findings.map((finding) => ({ ...finding, category: cause })),
  };
}

async function findCause(
  first: SuiteResult,
  run: SuiteResult,
  seed: number,
  rerun: Rerun,
): Promise<keyof typeof CAUSES> {
  if (differs(first, await rerun({})) || differs(run, await rerun({ seed, shuffle: true }))) return 'repeat';
  return differs(first, await rerun({ seed })) ? 'seed' : 'order';
}

function differs(first: SuiteResult, run: SuiteResult): boolean {
  return first.status !== run.status || changedTests(first, run).length > 0;
}

/** A test whose name is made of random data has no earlier result, so it counts only through the run's status. */
function changedTests(first: SuiteResult, run: SuiteResult): TestResult[] {
  const before = new Map(first.tests.map(({ id, status }) => [id, status]));
  const failedBefore = first.status === 'failed';
  return run.tests.filter(({ id, status }) => {
    const earlier = before.get(id);
    // JUnit numbers the cases of a parameterised test, so the number may mean another case now.
    return (
      earlier !== undefined && earlier !== status && status !== 'unreported' && !(failedBefore && /\[\d+\]$/.test(id))
    );
  });
}
