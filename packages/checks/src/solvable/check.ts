import type { TestResult } from '@exgen/languages';
import { count, type Finding } from '@exgen/protocol';
import { type CheckResult, defineCheck } from '../check.ts';
import { runFailureFindings, testFindings, testsWith } from '../findings.ts';
import { type Attempt, hasSlip, type Trial, trialOf, withSubject } from '../solver/trial.ts';

/** Can the tests be passed by someone who has only the statement and the starter? */
export const solvable = defineCheck({
  id: 'solvable',
  summary: 'Independent solvers, who have only the statement and the starter, fail a test in the same way.',
  parts: ['statement'],
  needs: ['model'],
  run: (context) => withSubject(context, async (subject) => judge(await trialOf(subject))),
});

/** Programs that are wrong in different ways say something about the solver, and nothing about the exercise. */
async function judge(trial: Trial): Promise<CheckResult> {
  const { context, attempts, unusable } = trial;
  const passing = attempts.filter(({ run }) => run.status === 'passed').length;
  const metrics = { solver_samples: attempts.length + unusable.length, solver_passes: passing };
  if (passing > 0)
    return {
      status: 'pass',
      message: `${passing} of the solver's ${count(attempts.length, 'program')} passed every test.`,
      metrics,
    };
  const starter = await context.starterRun();
  const baseline = starter ? testsWith(starter, 'passed').length : 0;
  const tested = attempts.filter(({ run }) => run.status !== 'did-not-build');
  const isAlike = (test: TestResult): boolean =>
    tested.every(({ run }) => run.tests.some(({ id, message }) => id === test.id && message === test.message));
  const isSerious =
    tested.length > 1 &&
    tested.every(({ run, results }) => testsWith(run, 'passed').length > baseline && !hasSlip(trial, results));
  const shared = isSerious && tested[0] ? testsWith(tested[0].run, 'failed').filter(isAlike) : [];
  if (shared.length > 0)
    return {
      status: 'fail',
      message: `None of the solver's programs passes the tests. They all fail ${count(shared.length, 'test')} in the same way, which the statement may not explain.`,
      findings: testFindings(shared).map(withoutOwnPlace),
      metrics,
    };
  return {
    status: 'warn',
    message:
      tested.length > 0
        ? "None of the solver's programs passes the tests, which may be the solver's fault."
        : 'The solver gave no program that runs.',
    findings: [...unusable.map((message) => ({ message })), ...attempts.map(attemptFinding)],
    metrics,
  };
}

function attemptFinding({ number, run }: Attempt): Finding {
  const [first] = runFailureFindings(run);
  const tally = `${testsWith(run, 'passed').length} of ${count(run.tests.length, 'test')}`;
  return withoutOwnPlace({ ...first, message: `Reply ${number} passes ${tally}. ${first?.message ?? ''}`.trim() });
}

/** A solver's files are not the candidate's. */
function withoutOwnPlace(finding: Finding): Finding {
  return finding.file?.startsWith('solver/') ? { message: finding.message } : finding;
}
