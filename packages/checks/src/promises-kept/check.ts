import { count, type Finding } from '@exgen/protocol';
import { type CheckResult, defineCheck } from '../check.ts';
import { showExpected } from '../solver/expected.ts';
import { brief, oneForEachQuote, promiseFinding } from '../solver/findings.ts';
import type { ProposedPromise } from '../solver/proposal.ts';
import { isCredible, keepsStated, showInput, type Trial, tooLittle, trialOf, withSubject } from '../solver/trial.ts';

/** A promise on whose input the solution gives something else. */
interface Breach {
  promise: ProposedPromise;
  got: string;
  /** Why it is not certain. */
  doubt: string | undefined;
}

/** Does the solution do what the statement says? */
export const promisesKept = defineCheck({
  id: 'promises-kept',
  summary: 'The solution breaks a promise of the statement that independent solutions keep.',
  parts: ['statement'],
  needs: ['model'],
  run: (context) => withSubject(context, async (subject) => judge(await trialOf(subject))),
});

async function judge(trial: Trial): Promise<CheckResult> {
  const { promises, reference } = trial;
  const breaches: Breach[] = [];
  for (const promise of promises.filter((each) => !reference.get(each)?.isKept)) {
    // Alone, since another input may have left state behind.
    const result = (await trial.resultsOf(trial.context.bundle.solution, [promise])).get(promise);
    if (result && !result.isKept) breaches.push({ promise, got: result.got, doubt: await findDoubt(trial, promise) });
  }
  // A harder case involves several rules, and may quote another than the one that a plain case shows broken.
  const isPlain = breaches.some(({ promise, doubt }) => promise.isStated && !doubt);
  const shown = oneForEachQuote(
    breaches
      .filter(({ promise }) => promise.isStated || !isPlain)
      .sort((a, b) => Number(!!a.doubt) - Number(!!b.doubt)),
    ({ promise }) => promise.place,
  );
  const findings = shown.map((breach) => toFinding(trial, breach));
  const certain = shown.filter(({ doubt }) => !doubt).length;
  if (certain > 0) return { status: 'fail', message: `The solution breaks ${count(certain, 'promise')}.`, findings };
  if (shown.length > 0)
    return { status: 'warn', message: `The solution may break ${count(shown.length, 'promise')}.`, findings };
  if (promises.length === 0) return tooLittle(trial, 'no promise that could be run');
  return {
    status: 'pass',
    message: `The solution keeps the promises on the solver's ${count(promises.length, 'input')}.`,
  };
}

async function findDoubt(trial: Trial, promise: ProposedPromise): Promise<string | undefined> {
  const { attempts } = trial;
  if (attempts.some(({ results }) => results.get(promise)?.isKept === false))
    return 'The independent solutions do not agree on it.';
  const credible = attempts.filter((each) => each.results.get(promise)?.isKept && isCredible(trial, each));
  if (credible.length < 2) return 'Too few independent solutions bear that out.';
  for (const attempt of credible)
    for (const { files } of attempt.alternatives) {
      const results = await trial.resultsOf(files, [...new Set([...attempt.promises, promise])]);
      if (keepsStated(attempt, results) && results.get(promise)?.isKept === false)
        return 'A reply takes it to be left open.';
    }
  return undefined;
}

function toFinding(trial: Trial, { promise, got, doubt }: Breach): Finding {
  const [input, expected] = [showInput(trial, promise), showExpected(promise.expected)].map(brief);
  const evidence = `So ${input} ${expected}. The solution ${brief(got)}. ${doubt ?? 'The independent solutions all do as promised.'}`;
  return promiseFinding(promise, doubt ? 'doubtful' : 'broken', evidence);
}
