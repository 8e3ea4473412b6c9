import { textOf } from '@exgen/files';
import { count, type Finding, type ListedPromise } from '@exgen/protocol';
import { type CheckResult, defineCheck } from '../check.ts';
import { testName } from '../findings.ts';
import { showExpected } from '../solver/expected.ts';
import { brief, oneForEachQuote, promiseFinding } from '../solver/findings.ts';
import type { ProposedPromise } from '../solver/proposal.ts';
import { overlaps } from '../solver/quotes.ts';
import { showInput, type Trial, tooLittle, trialOf, withSubject } from '../solver/trial.ts';
import { type Breaker, findBreakers, findSurvivors, type Survivor } from './coverage.ts';

const STATUSES: readonly ListedPromise['status'][] = ['broken', 'untested', 'tested', 'unknown'];

/** Would the tests notice a program that breaks a promise of the statement? */
export const promisesTested = defineCheck({
  id: 'promises-tested',
  summary: 'A program that breaks a promise of the statement passes the tests.',
  parts: ['statement'],
  needs: ['model'],
  run: (context) => withSubject(context, async (subject) => judge(await trialOf(subject))),
});

async function judge(trial: Trial): Promise<CheckResult> {
  const breakers = await findBreakers(trial);
  const survivors = oneForEachQuote(
    (await findSurvivors(trial, breakers)).sort((a, b) => Number(b.isStated) - Number(a.isStated)),
    ({ promise }) => promise.place,
  );
  const promises = listPromises(trial, breakers);
  const tested = promises.filter(({ status }) => status === 'tested').length;
  const facts = { promises, metrics: { promises: promises.length, promises_tested: tested } };
  const findings = survivors.map((survivor) => toFinding(trial, survivor));
  const stated = survivors.filter(({ isStated }) => isStated).length;
  if (stated > 0)
    return {
      status: 'fail',
      message: `No test holds a program to ${count(stated, 'stated promise')}.`,
      findings,
      ...facts,
    };
  if (survivors.length > 0) {
    const message = `No test holds a program to ${count(survivors.length, 'promise')} that may be only implied.`;
    return { status: 'warn', message, findings, ...facts };
  }
  if (tested === 0) return { ...tooLittle(trial, 'no wrong program that shows what the tests notice'), ...facts };
  const caught = breakers.filter(({ tests }) => tests.length > 0).length;
  const message = `The tests catch ${count(caught, 'program')} that break a promise, which covers ${tested} of ${count(promises.length, 'promise')}.`;
  return { status: 'pass', message, ...facts };
}

/** One for each passage, in the statement's order, with the input that shows the worst. */
function listPromises(trial: Trial, breakers: readonly Breaker[]): ListedPromise[] {
  const isBroken = (promise: ProposedPromise): boolean =>
    !trial.reference.get(promise)?.isKept &&
    trial.attempts.length > 1 &&
    trial.attempts.every(({ results }) => results.get(promise)?.isKept);
  // As in promises-kept, a harder case is blamed only where no plain one is.
  const isPlain = trial.promises.some((each) => each.isStated && isBroken(each));
  const statusOf = (promise: ProposedPromise): ListedPromise['status'] => {
    const breaker = breakers.find((each) => each.promise === promise);
    if (trial.reference.get(promise)?.isKept)
      return breaker?.passes ? 'untested' : breaker?.tests.length ? 'tested' : 'unknown';
    return isBroken(promise) && (promise.isStated || !isPlain) ? 'broken' : 'unknown';
  };
  const worstFirst = trial.promises.toSorted((a, b) => STATUSES.indexOf(statusOf(a)) - STATUSES.indexOf(statusOf(b)));
  return oneForEachQuote(worstFirst, ({ place }) => place)
    .sort((a, b) => b.place.file.localeCompare(a.place.file, 'en') || a.place.start - b.place.start)
    .map((promise) => {
      const status = statusOf(promise);
      const same = status === 'tested' ? breakers.filter((each) => overlaps(each.promise.place, promise.place)) : [];
      return {
        quote: brief(promise.quote),
        file: promise.place.file,
        line: promise.place.line,
        input: brief(showInput(trial, promise)),
        expected: brief(showExpected(promise.expected)),
        is_stated: promise.isStated,
        status,
        tests: [...new Set(same.flatMap(({ tests }) => tests.map(testName)))],
      };
    });
}

function toFinding(trial: Trial, survivor: Survivor): Finding {
  const { promise, isStated } = survivor;
  const witness = {
    input: showInput(trial, promise),
    expected: showExpected(promise.expected).replace(/^gives /, ''),
    got: survivor.got.replace(/^gives /, ''),
  };
  const evidence = `So ${brief(witness.input)} ${brief(showExpected(promise.expected))}. A program that ${brief(survivor.got)} passes every test. It has ${changeIn(survivor)}.`;
  return { ...promiseFinding(promise, isStated ? 'stated' : 'implied', evidence), witness };
}

/** The program is the solver's, so no line of the exercise can show it. */
function changeIn({ files, attempt }: Survivor): string {
  const [now, before] = [files, attempt.solution].map((tree) =>
    [...tree.keys()].flatMap((path) =>
      textOf(tree, path)
        .split('\n')
        .map((line) => line.trim()),
    ),
  ) as [string[], string[]];
  const only = (lines: string[], others: string[]): string =>
    brief(lines.filter((line) => !others.includes(line)).join(' '));
  const [added, removed] = [only(now, before), only(before, now)];
  if (added) return `\`${added}\`${removed && ` in place of \`${removed}\``}`;
  return removed ? `no \`${removed}\`` : 'a line of a right program moved or left out';
}
