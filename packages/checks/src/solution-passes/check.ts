import type { SuiteResult } from '@exgen/languages';
import { count } from '@exgen/protocol';
import { type CheckResult, defineCheck, PART_MISSING } from '../check.ts';
import { RUN_FAILURES, runFailureFindings, testFindings, testsWith } from '../findings.ts';

export const solutionPasses = defineCheck({
  id: 'solution-passes',
  summary: 'The solution does not pass its own tests.',
  async run(context) {
    const run = await context.solutionRun();
    if (!run) return PART_MISSING;
    const metrics = {
      tests: testsWith(run, 'passed', 'failed').length,
      tests_skipped: testsWith(run, 'skipped').length,
    };
    return { ...judge(run), metrics };
  },
});

function judge(run: SuiteResult): CheckResult {
  const [passed, failed, skipped, unreported] = [
    testsWith(run, 'passed'),
    testsWith(run, 'failed'),
    testsWith(run, 'skipped'),
    testsWith(run, 'unreported'),
  ];
  switch (run.status) {
    case 'passed': {
      const message = `The solution passes ${count(passed.length, 'test')}.`;
      if (skipped.length === 0) return { status: 'pass', message };
      const more = `${count(skipped.length, 'other is', 'others are')} skipped or expected to fail.`;
      return { status: 'warn', message: `${message} ${more}`, findings: testFindings(skipped) };
    }
    case 'failed': {
      const parts = [
        failed.length > 0 && `The solution fails ${failed.length} of ${count(passed.length + failed.length, 'test')}.`,
        unreported.length > 0 && `${count(unreported.length, 'declared test')} did not run.`,
      ];
      return {
        status: 'fail',
        message: parts.filter(Boolean).join(' '),
        findings: testFindings([...failed, ...unreported]),
      };
    }
    case 'no-tests-ran':
      return { status: 'fail', message: 'No test ran.', findings: [...run.diagnostics, ...testFindings(run.tests)] };
    default:
      return {
        status: 'fail',
        message: `The solution ${RUN_FAILURES[run.status]}.`,
        findings: runFailureFindings(run),
      };
  }
}
