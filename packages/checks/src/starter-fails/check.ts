import { count } from '@exgen/protocol';
import { BREAKDOWN_WORDS, breakdownFindings, testFindings, testsWith } from '../findings.ts';
import type { ExerciseCheck } from '../subject.ts';

export const starterFails: ExerciseCheck = {
  id: 'starter-fails',
  async run(subject) {
    const run = await subject.starterRun();
    if (!run)
      return {
        status: 'skip',
        message:
          subject.bundle.starter.size > 0 ? 'The exercise lacks a part that this check needs.' : 'There is no starter.',
      };
    const passed = testsWith(run, 'passed').length;
    // An io test is a process of its own, so its crash is that one test's failure.
    const failed = testsWith(run, 'failed', ...(run.diagnostics.length === 0 ? (['crash'] as const) : [])).length;
    if (failed > 0 && (run.status === 'failed' || run.diagnostics.length === 0)) {
      return { status: 'pass', message: `The starter fails ${failed} of ${count(passed + failed, 'test')}.` };
    }
    if (run.status !== 'passed' && run.status !== 'failed' && run.status !== 'no-tests-ran') {
      return {
        status: 'warn',
        message: `The starter ${BREAKDOWN_WORDS[run.status]}.`,
        findings: breakdownFindings(run),
      };
    }
    const reference = await subject.solutionRun();
    const counting = new Set(reference && testsWith(reference, 'passed').map(({ id }) => id));
    const dodged = testsWith(run, 'skipped', 'unreported').filter(({ id }) => counting.has(id));
    if (dodged.length > 0 || (passed === 0 && counting.size > 0)) {
      return {
        status: 'warn',
        message: 'With the starter, tests are skipped where they should fail.',
        findings: testFindings(dodged),
      };
    }
    if (passed === 0) return { status: 'skip', message: 'No test ran.' };
    const files = [...subject.bundle.starter.keys()];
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
};
