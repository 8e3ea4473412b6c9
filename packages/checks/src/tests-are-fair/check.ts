import { findJson } from '@exgen/llm';
import { count, digestHex, digestJson, type Finding, type SolverReply } from '@exgen/protocol';
import { z } from 'zod';
import { type CheckResult, defineCheck } from '../check.ts';
import { isAgreed } from '../solver/agreement.ts';
import { brief } from '../solver/findings.ts';
import { handoutTexts, validItems } from '../solver/proposal.ts';
import { findQuote, type Quoted } from '../solver/quotes.ts';
import { type Trial, tooLittle, trialOf, withSubject } from '../solver/trial.ts';
import { type Failure, findFailures, repliesOf } from './failures.ts';
import { fairnessPrompt } from './request.ts';

const MOST_ASKED = 10;

const Reading = z.object({
  number: z.coerce.number(),
  demand: z.string().catch(''),
  quote: z.string().catch(''),
  verdict: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['stated', 'obvious', 'unstated', 'contradicted'])),
});
type Reading = z.infer<typeof Reading> & { place: Quoted | undefined };

/** Do the tests demand only what a student is told? */
export const testsAreFair = defineCheck({
  id: 'tests-are-fair',
  summary: 'Independent solutions fail a test that demands what the statement and the starter do not ask for.',
  parts: ['statement'],
  needs: ['model'],
  run: (context) => withSubject(context, async (subject) => judge(await trialOf(subject))),
});

async function judge(trial: Trial): Promise<CheckResult> {
  const failures = (await findFailures(trial)).slice(0, MOST_ASKED);
  const passing = trial.attempts.filter(({ run }) => run.status === 'passed').length;
  if (failures.length === 0)
    return passing > 0
      ? { status: 'pass', message: 'No program that seems right by the statement fails a test.' }
      : tooLittle(trial, 'no solution that seems right');
  // Readings go by number, so those that were kept fit only the same tests in the same order.
  const tests = digestHex(digestJson(failures.map(({ name }) => name))).slice(0, 8);
  const replies = await trial.solver.ask(`fairness-${tests}`, fairnessPrompt(trial, failures));
  const readings = replies.map((reply) => readReply(reply, trial));
  const judged = failures.map((failure, at) => {
    const own = readings.flatMap((each) => each.find(({ number }) => number === at + 1) ?? []);
    const against = own.filter(({ verdict }) => verdict === 'unstated' || verdict === 'contradicted');
    const isAlike = new Set(against.map(({ verdict }) => verdict)).size < against.length;
    const isShown = repliesOf(failure.programs.filter(({ isCredible }) => isCredible)) > 1;
    const isUnfair = isShown && isAlike && isAgreed(against.length, own.length, replies.length);
    return { failure, isRead: own.length > 0, against, isUnfair };
  });
  const suspects = judged
    .filter(({ against }) => against.length > 0)
    .sort((a, b) => Number(b.isUnfair) - Number(a.isUnfair));
  const findings = suspects.map(({ failure, against, isUnfair }) =>
    toFinding(failure, against, replies.length, isUnfair),
  );
  const unfair = suspects.filter(({ isUnfair }) => isUnfair).length;
  if (unfair > 0)
    return {
      status: 'fail',
      message: `The statement does not ask for what is demanded by ${count(unfair, 'test')}.`,
      findings,
    };
  if (suspects.length > 0)
    return {
      status: 'warn',
      message: `The statement may not ask for what is demanded by ${count(suspects.length, 'test')}.`,
      findings,
    };
  if (judged.some(({ isRead }) => !isRead)) return tooLittle(trial, 'no reading of a test that its programs fail');
  const message = `The solver's programs fail ${count(failures.length, 'test')}, and it takes the demands to be fair.`;
  return { status: 'pass', message };
}

/** A reading that rests on words which the exercise does not have is left out. */
function readReply({ text, ending }: SolverReply, { handout }: Trial): Reading[] {
  return validItems(ending === 'whole' && findJson(text, 'failures')?.failures, Reading)
    .map((each) => ({ ...each, place: findQuote(each.quote, handoutTexts(handout)) }))
    .filter(({ verdict, place }) => place || verdict === 'unstated' || verdict === 'obvious');
}

function toFinding(
  { name, file, line, programs }: Failure,
  against: Reading[],
  asked: number,
  isUnfair: boolean,
): Finding {
  const [{ verdict, demand, quote, place }] = against as [Reading];
  const isContradicted = verdict === 'contradicted' && place;
  const told = isContradicted ? `The statement says "${brief(quote)}".` : 'Nothing asks for that.';
  const tally = `Programs of ${count(repliesOf(programs), 'reply', 'replies')} fail it, and ${against.length} of ${asked} readings find it unfair`;
  return {
    message: `${name}: ${brief(demand).replace(/[^.]$/, '$&.')} ${told} ${tally}: ${brief(programs[0]?.message ?? '')}`,
    ...(file?.startsWith('tests/') && { file, line }),
    category: isUnfair ? verdict : 'doubtful',
    ...(isContradicted && { related: [{ file: place.file, line: place.line }] }),
  };
}
