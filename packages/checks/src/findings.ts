import type { SuiteResult, TestResult } from '@exgen/languages';
import type { Check, Finding } from '@exgen/protocol';

const MOST_FINDINGS = 20;

const WORDS: Record<TestResult['status'], string> = {
  passed: 'passed',
  failed: 'failed',
  skipped: 'counts for nothing',
  unreported: 'gave no result',
  timeout: 'was running at the time limit',
  memory: 'ran out of memory',
  'output-limit': 'wrote too much',
  crash: 'crashed',
};

export function testsWith({ tests }: SuiteResult, ...statuses: TestResult['status'][]): TestResult[] {
  return tests.filter(({ status }) => statuses.includes(status));
}

export function testName({ id, title }: Pick<TestResult, 'id' | 'title'>): string {
  return title ?? id.replace(/^.*?::/, '');
}

export function testFindings(tests: readonly TestResult[]): Finding[] {
  const findings = tests.slice(0, MOST_FINDINGS).map(({ id, title, status, message, file, line }) => ({
    message: `${testName({ id, title })} ${WORDS[status]}${message ? `: ${message}` : '.'}`,
    file,
    line,
  }));
  return tests.length > MOST_FINDINGS
    ? [...findings, { message: `And ${tests.length - MOST_FINDINGS} more.` }]
    : findings;
}

/** Why a run did not build or finish, and the test at which it stopped. */
export function runFailureFindings(run: SuiteResult): Finding[] {
  return [
    ...run.diagnostics.slice(0, MOST_FINDINGS),
    ...testFindings(testsWith(run, 'timeout', 'memory', 'output-limit', 'crash', 'failed')),
  ];
}

export const RUN_FAILURES = {
  'did-not-build': 'does not build or load',
  timeout: 'does not finish in time',
  memory: 'needs too much memory',
  'output-limit': 'writes too much',
  crash: 'crashes',
};

export function worstStatus(results: readonly { status: Check['status'] }[]): Exclude<Check['status'], 'skip'> {
  return (['fail', 'warn'] as const).find((worst) => results.some(({ status }) => status === worst)) ?? 'pass';
}
