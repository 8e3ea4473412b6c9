import type { Tree } from '@exgen/files';
import type { SuiteResult, TestResult } from '@exgen/languages';
import type { ProposedPromise } from '../solver/proposal.ts';
import { type Attempt, isUndisputed, type Trial } from '../solver/trial.ts';

/** A program that breaks a promise, on the promise's own input. */
export interface Breaker {
  promise: ProposedPromise;
  attempt: Attempt;
  files: Tree;
  got: string;
  /** Those that it fails and the attempt's solution passes. */
  tests: TestResult[];
  passes: boolean;
}

/** One that passes every test. */
export interface Survivor extends Breaker {
  /** Independent replies agree that it breaks what the statement says in so many words. */
  isStated: boolean;
}

/** Runs the tests on each wrong program that is shown to be wrong. */
export async function findBreakers(trial: Trial): Promise<Breaker[]> {
  const breakers: Breaker[] = [];
  for (const attempt of trial.attempts)
    for (const promise of attempt.promises) {
      const files = promise.wrong;
      if (!files || !isUndisputed(trial, promise)) continue;
      const result = (await trial.resultsOf(files, [promise])).get(promise);
      const run = result && !result.isKept ? await trial.test(files) : undefined;
      if (!result || !run) continue;
      const tests = newFailures(attempt.run, run);
      breakers.push({ promise, attempt, files, got: result.got, tests, passes: run.status === 'passed' });
    }
  return breakers;
}

/**
 * That a promise is stated is a reading, and a program can be made to fail on one input alone. So another reply must
 * call it stated too, and its own input must show the program to be wrong.
 */
export async function findSurvivors(trial: Trial, breakers: readonly Breaker[]): Promise<Survivor[]> {
  const survivors: Survivor[] = [];
  for (const breaker of breakers.filter(({ passes }) => passes)) {
    const { promise, attempt, files } = breaker;
    const others = trial.attempts
      .flatMap((each) => (each === attempt ? [] : each.promises))
      .filter((each) => promise.isStated && each.isStated && isUndisputed(trial, each));
    const results = await trial.resultsOf(files, others);
    const isStated = others.some((other) => results.get(other)?.isKept === false);
    survivors.push({ ...breaker, isStated });
  }
  return survivors;
}

function newFailures(before: SuiteResult, after: SuiteResult): TestResult[] {
  const passed = new Set(before.tests.flatMap(({ id, status }) => (status === 'passed' ? id : [])));
  return after.tests.filter(
    ({ id, status }) => passed.has(id) && !['passed', 'skipped', 'unreported'].includes(status),
  );
}
