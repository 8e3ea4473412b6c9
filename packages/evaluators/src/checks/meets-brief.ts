import { languageName } from '@exgen/exercise';
import { count, type Finding } from '@exgen/protocol';
import { isRunnable } from '@exgen/toolchains';
import { testsWith } from './findings.ts';
import type { ExerciseCheck } from './subject.ts';

/** Is the exercise in the language of its case, with as many tests as the case demands? */
export const meetsBrief: ExerciseCheck = {
  id: 'meets-brief',
  async run(subject) {
    const { language, demands = {} } = subject.case ?? {};
    const { settings } = subject.bundle;
    const unjudged = [...(demands.uses ?? []), ...(demands.forbids ?? [])];
    if (!settings || (!language && demands.min_tests === undefined && unjudged.length === 0)) return undefined;
    const wanted = language && languageName(language);
    if (wanted && wanted !== settings.language) {
      const finding = {
        message: `It is in ${settings.language}, and the case asks for ${language}.`,
        file: 'exercise.json',
      };
      // A case may name its language in a way that exgen does not know, such as "Python 3.12".
      return {
        status: isRunnable(wanted) ? 'fail' : 'warn',
        message: 'The language is not that of the case.',
        findings: [finding],
      };
    }
    const run = demands.min_tests === undefined ? undefined : await subject.solutionRun();
    const tests =
      run && ['passed', 'failed'].includes(run.status) ? testsWith(run, 'passed', 'failed').length : undefined;
    if (tests !== undefined && tests < (demands.min_tests ?? 0)) {
      const findings: Finding[] = [
        { message: `It has ${count(tests, 'test')}, and the case demands ${demands.min_tests}.` },
      ];
      return { status: 'fail', message: 'There are too few tests.', findings };
    }
    if (unjudged.length > 0)
      return { status: 'warn', message: `exgen does not judge "uses" and "forbids": ${unjudged.join(', ')}.` };
    if (demands.min_tests !== undefined && tests === undefined)
      return { status: 'skip', message: 'The tests could not be counted.' };
    return {
      status: 'pass',
      message: `It meets the case's ${[language && 'language', tests !== undefined && 'number of tests'].filter(Boolean).join(' and ')}.`,
    };
  },
};
