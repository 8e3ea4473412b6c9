import { count } from '@exgen/protocol';
import { BREAKDOWN_WORDS, breakdownFindings, testsWith } from './findings.ts';
import type { ExerciseCheck } from './subject.ts';

export const starterFails: ExerciseCheck = {
  id: 'starter-fails',
  async run(subject) {
    const run = await subject.starterRun();
    if (!run) return { status: 'skip', message: 'There is no starter to run, or nothing to run it with.' };
    if (run.status === 'no-tests-ran') return { status: 'skip', message: 'No test ran.' };
    if (run.status !== 'passed' && run.status !== 'failed') {
      return {
        status: 'warn',
        message: `The starter ${BREAKDOWN_WORDS[run.status]}.`,
        findings: breakdownFindings(run),
      };
    }
    const [passed, failed] = [testsWith(run, 'passed').length, testsWith(run, 'failed').length];
    if (failed > 0)
      return { status: 'pass', message: `The starter fails ${failed} of ${count(passed + failed, 'test')}.` };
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
