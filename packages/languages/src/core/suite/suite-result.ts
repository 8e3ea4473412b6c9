import type { Excess, Execution } from '@exgen/process';
import { type Finding, formatDuration } from '@exgen/protocol';
import { BREAKDOWNS, type SuiteResult, type TestReport, type TestResult, type Variant } from './framework.ts';
import { breakdownStatus, describeExit } from './report.ts';

const LONGEST_MESSAGE = 2000;

/** From a path in `work` to one in the candidate. */
type CandidatePath = (path: string) => string | undefined;

/** The one place that decides what a run of the tests means, for every toolchain. */
export function summariseReport(
  report: TestReport,
  variant: Variant,
  root: string,
  candidatePath: CandidatePath,
): SuiteResult {
  const tidy = <T extends Partial<Finding>>(item: T): T => ({
    ...item,
    ...(item.message && {
      message: item.message.replaceAll(`${root}/work/`, '').replaceAll(root, '').trim().slice(0, LONGEST_MESSAGE),
    }),
    ...(item.file && { file: candidatePath(item.file) }),
  });
  const { execution, finished, buildErrors } = report;
  const isCutShort = variant.failFast && report.tests.some(({ status }) => status === 'failed');
  const tests = report.tests.filter(({ status }) => !(isCutShort && status === 'unreported')).map(tidy);
  const result = (status: SuiteResult['status'], diagnostics: Finding[] = []): SuiteResult => ({
    status,
    tests,
    diagnostics: [...new Map(diagnostics.map((each) => [JSON.stringify(each), tidy(each)])).values()],
    timeMs: execution.timeMs,
  });
  const some = (...statuses: TestResult['status'][]): boolean => tests.some(({ status }) => statuses.includes(status));

  if (execution.excess)
    return result(breakdownStatus(execution), [{ message: describeExcess(execution.excess, variant) }]);
  if (buildErrors.length > 0) return { ...result('did-not-build', buildErrors), tests: [] };
  if (!finished && some('memory')) return result('memory');
  if (!finished) return result('crash', [{ message: describeCrash(execution) }]);
  const breakdown = BREAKDOWNS.find((status) => some(status));
  if (breakdown) return result(breakdown);
  if (!some('passed', 'failed')) return result('no-tests-ran', report.notes);
  return result(some('failed', 'unreported') ? 'failed' : 'passed');
}

function describeExcess(excess: Excess, { timeLimitMs }: Variant): string {
  return {
    time: `It was stopped at the time limit of ${formatDuration(timeLimitMs)}.`,
    memory: 'It was stopped at the memory limit.',
    output: 'It was stopped for printing too much.',
    disk: 'It was stopped for writing too much to files.',
  }[excess];
}

function describeCrash(execution: Execution): string {
  const lastWords = execution.stderr.trim().split('\n').slice(-8).join('\n').slice(-1000);
  return `It ${describeExit(execution)} before the tests had finished.\n${lastWords}`;
}
