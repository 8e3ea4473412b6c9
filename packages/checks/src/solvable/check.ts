import { cacheFolder, type SuiteResult } from '@exgen/languages';
import { openModel } from '@exgen/llm';
import { count, ExgenError, type Finding } from '@exgen/protocol';
import { type CheckResult, defineCheck, SOLUTION_FAILS } from '../check.ts';
import { runFailureFindings, testFindings, testsWith } from '../findings.ts';
import { programInReply, promptFor } from './attempt.ts';

/** Can the tests be passed by someone who has only the statement and the starter? */
export const solvable = defineCheck({
  id: 'solvable',
  summary: 'No independent solver passes from statement and starter alone.',
  needs: ['model'],
  async run(context) {
    const { solver, env, signal } = context;
    const { settings, statement, starter } = context.bundle;
    if (!solver) return undefined;
    if (!settings || !statement || (await context.solutionRun())?.status !== 'passed') return SOLUTION_FAILS;
    const handout = { language: settings.language, statement, starter };
    const model = openModel(solver, env, cacheFolder());
    const runs: (SuiteResult | string)[] = [];
    for (let repetition = 1; repetition <= solver.samples; repetition++) {
      const options = { seed: context.seed + repetition, repetition, signal };
      const reply = await model.complete([{ role: 'user', content: promptFor(handout) }], options);
      if (reply.kind === 'failure' && reply.cause === 'too-long')
        return { status: 'warn', message: 'The exercise is too long for the solver.' };
      if (reply.kind === 'failure') throw new ExgenError('environment', `The solver gave no reply. ${reply.message}`);
      const files = reply.ending === 'whole' ? await programInReply(reply.text, handout) : undefined;
      const run = files && (await context.run({ name: 'solver', files, timeLimitMs: context.timeLimitMs }));
      const metrics = { solver_samples: repetition };
      if (run?.status === 'passed')
        return { status: 'pass', message: `The solver's program ${repetition} passes every test.`, metrics };
      runs.push(run ?? (reply.ending === 'whole' ? 'contains no code' : `was ${reply.ending}`));
    }
    return { ...judge(runs), metrics: { solver_samples: solver.samples } };
  },
});

/** A reply without a program that runs says something about the solver, and nothing about the exercise. */
function judge(runs: readonly (SuiteResult | string)[]): CheckResult {
  const tested = runs.filter((run) => typeof run !== 'string').filter(({ status }) => status !== 'did-not-build');
  // A solver's files are not the candidate's.
  const own = ({ file, ...finding }: Finding): Finding =>
    file?.startsWith('solver/') ? { message: finding.message } : { ...finding, file };
  const each = runs.map((run, index): Finding => {
    const first = typeof run === 'string' ? undefined : runFailureFindings(run)[0];
    const what =
      typeof run === 'string' ? run : `passes ${testsWith(run, 'passed').length} of ${count(run.tests.length, 'test')}`;
    return own({ ...first, message: `Reply ${index + 1} ${what}. ${first?.message ?? ''}`.trim() });
  });
  const [first] = tested;
  if (!first) return { status: 'warn', message: 'The solver gave no program that runs.', findings: each };
  const shared = testsWith(first, 'failed').filter(({ id }) =>
    tested.every((run) => testsWith(run, 'failed').some((test) => test.id === id)),
  );
  const hint =
    shared.length > 0 ? ` They all fail ${count(shared.length, 'test')}, which the statement may not explain.` : '';
  return {
    status: 'fail',
    message: `None of the solver's programs passes the tests.${hint}`,
    findings: shared.length > 0 ? testFindings(shared).map(own) : each,
  };
}
