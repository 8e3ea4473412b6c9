import { count } from '@exgen/protocol';
import { defineCheck, PART_MISSING } from '../check.ts';
import { RUN_FAILURES, runFailureFindings, testFindings, testsWith } from '../findings.ts';

export const starterFails = defineCheck({
  id: 'starter-fails',
  summary: 'The starter already passes every test.',
  async run(context) {
    const run = await context.starterRun();
    if (!run)
      return context.bundle.starter.size > 0 ? PART_MISSING : { status: 'skip', message: 'There is no starter.' };
    const passed = testsWith(run, 'passed').length;
    // An io test is a process of its own, so its crash is that one test's failure.
    const failed = testsWith(run, 'failed', ...(run.diagnostics.length === 0 ? (['crash'] as const) : [])).length;
    if (failed > 0 && (run.status === 'failed' || run.diagnostics.length === 0)) {
      return { status: 'pass', message: `The starter fails ${failed} of ${count(passed + failed, 'test')}.` };
    }
    if (run.status !== 'passed' && run.status !== 'failed' && run.status !== 'no-tests-ran') {
      return {
        status: 'warn',
        message: `The starter ${RUN_FAILURES[run.status]}.`,
        findings: runFailureFindings(run),
      };
    }
    const reference = await context.solutionRun();
    const counting = new Set(reference && testsWith(reference, 'passed').map(({ id }) => id));
    const dodged = testsWith(run, 'skipped', 'unreported').filter(({ id }) => counting.has(id));
    if (dodged.length > 0 || (passed === 0 && counting.size > 0)) {
      return {
        status: 'warn',
        message: 'With the starter, tests are skipped where they should fail.',
        findings: testFindings(dodged),
      };
    }
    if (passed === 0) return { status: 'skip', message: 'No test ran.', isBlocked: true };
    const files = [...context.bundle.starter.keys()];
    const finding = {
      message: `Unchanged, it passes ${count(passed, 'test')}.`,
      file: files.length === 1 ? `starter/${files[0]}` : undefined,
    };
    return {
      status: 'fail',
      message: 'The starter passes every test, so a student has nothing to do.',
      findings: [finding],
    };
  },
});
