import type { AttemptRow, PlannedCase } from '@exgen/protocol';
import { attemptPage, casePage, testsPage } from './paths.ts';
import type { Site } from './site.ts';

/** The tests that an attempt's own page lists, and those on each page of the rest. */
export const TESTS_SHOWN = { attempt: 100, page: 1000 };
/** With more systems, a column bears only the letter of its system. */
export const MOST_NAMED_COLUMNS = 4;
const GRID_ATTEMPTS = 1200;

export type CandidatePage =
  | { kind: 'case'; caseId: string; repetition: number }
  | { kind: 'attempt'; attempt: AttemptRow }
  | { kind: 'tests'; attempt: AttemptRow; evaluation: number; page: number };

/** The pages that show candidates, by path. Those of one candidate follow each other, so it is highlighted once. */
export function* candidatePages(site: Site): Generator<[string, CandidatePage]> {
  for (const { id: caseId } of site.plan.cases) {
    for (let repetition = 1; repetition <= site.plan.repetitions; repetition++) {
      for (const { id } of site.plan.systems) yield* attemptPages(site, site.attemptAt(caseId, id, repetition));
      yield [casePage(caseId, repetition), { kind: 'case', caseId, repetition }];
    }
  }
}

function* attemptPages(site: Site, attempt: AttemptRow): Generator<[string, CandidatePage]> {
  yield [attemptPage(attempt.attempt_id), { kind: 'attempt', attempt }];
  for (const [evaluation, { test_results: tests = [] }] of site.evaluationsFor(attempt).entries()) {
    const pages = tests.length > TESTS_SHOWN.attempt ? Math.ceil(tests.length / TESTS_SHOWN.page) : 0;
    for (let page = 1; page <= pages; page++)
      yield [testsPage(attempt.attempt_id, evaluation, page), { kind: 'tests', attempt, evaluation, page }];
  }
}

/** The cases on each page of the grid, those with the fewest successes first. */
export function gridPages({ plan, attempts }: Site): PlannedCase[][] {
  const won = Map.groupBy(
    attempts.filter(({ outcome }) => outcome === 'success'),
    (row) => row.case,
  );
  const cases = plan.cases.toSorted((a, b) => (won.get(a.id)?.length ?? 0) - (won.get(b.id)?.length ?? 0));
  const size = Math.min(200, Math.ceil(GRID_ATTEMPTS / (plan.systems.length * plan.repetitions)));
  return [...Map.groupBy(cases, (_, index) => Math.floor(index / size)).values()];
}
