import type { Allowance } from '@exgen/process';
import type { TestReport, Variant } from './framework.ts';
import { NOTHING } from './report.ts';

/**
 * Runs programs of tests one after another, within one allowance. It applies `select` to their results, and `failFast`
 * where a program cannot stop by itself.
 */
export async function runInTurn<T>(
  programs: readonly T[],
  { select, failFast }: Variant,
  allowance: Allowance,
  run: (program: T, left: Allowance) => Promise<TestReport>,
): Promise<TestReport> {
  const report: TestReport = { execution: NOTHING, finished: true, tests: [], buildErrors: [] };
  for (const program of programs) {
    const spent = report.execution.timeMs;
    const { execution, finished, tests } = await run(program, { ...allowance, timeMs: allowance.timeMs - spent });
    const has = (status: string): boolean => tests.some((test) => test.status === status);
    report.tests.push(...tests.filter(({ id }) => select?.includes(id) ?? true));
    report.execution = { ...execution, timeMs: spent + execution.timeMs };
    // Under its own runner, a program that ends badly after its last test has not passed either.
    report.finished = finished && (execution.code === 0 || has('failed') || !has('passed'));
    const failure = report.tests.findIndex(({ status }) => status === 'failed');
    if (failFast && failure >= 0) return { ...report, tests: report.tests.slice(0, failure + 1) };
    if (!report.finished || execution.excess) break;
  }
  return report;
}
