import type { SuiteResult, TestResult } from '@exgen/languages';
import type { ExerciseSettings } from '@exgen/protocol';

/** What a run earns of the points that the solution's tests carry. Undefined if they carry none. */
export function scoreOf(
  run: SuiteResult,
  reference: SuiteResult,
  settings: ExerciseSettings | undefined,
): { earned: number; points: number } | undefined {
  // The id of a test with parameters goes on after its name.
  const worth = ({ id, points }: TestResult): number =>
    points ?? settings?.test_points?.[id] ?? settings?.test_points?.[id.replace(/[([].*/s, '')] ?? 0;
  const sum = ({ tests }: SuiteResult, amount: (test: TestResult) => number): number =>
    Number(tests.reduce((total, test) => total + (test.status === 'skipped' ? 0 : amount(test)), 0).toFixed(2));
  const points = sum(reference, worth);
  if (points === 0) return undefined;
  if (settings?.all_or_nothing && run.status !== 'passed') return { earned: 0, points };
  return { earned: sum(run, (test) => test.earned ?? (test.status === 'passed' ? worth(test) : 0)), points };
}
