import { count, digestHex, formatPercent, formatProblem, listSome } from '@exgen/protocol';
import { paint, print, printTable } from '@exgen/terminal';
import type { ComparedVerdict, Reproduction } from './reproduce.ts';

type Compared = Exclude<Reproduction, { result: 'not_verified' }>;

export function printReproduction(reproduction: Reproduction): void {
  if (reproduction.result === 'not_verified') {
    for (const problem of reproduction.problems) print(formatProblem(problem));
    print(`The release does not verify, so nothing was evaluated: ${count(reproduction.problems.length, 'problem')}.`);
    return;
  }
  const { differences, kind, notes, result } = reproduction;
  print(`The release verifies. It is ${kind}.\n`);
  for (const difference of differences) printDifference(difference);
  printRates(reproduction);
  print();
  printEvaluators(reproduction);
  for (const note of notes) print(note);
  const colour = result === 'reproduced' ? 'green' : result === 'differs' ? 'red' : 'yellow';
  print(paint.stdout(colour, `\n${conclusion(reproduction)}`));
}

function printDifference(difference: ComparedVerdict): void {
  const { evaluator, attempts, candidate_digest, verdict, score, checks, tests } = difference;
  const change = (what: string, both: { published: unknown; reproduced: unknown }): string =>
    `${what}: ${both.published ?? 'none'} -> ${both.reproduced ?? 'none'}`;
  const rounded = (value: number | null): number | null => value && Number(value.toPrecision(6));
  print(paint.stdout('bold', listSome(attempts) || difference.case), `(candidates/${digestHex(candidate_digest)})`);
  print(`  ${change(evaluator, { ...verdict, reproduced: verdict.reproduced ?? 'not judged' })}`);
  if (score.published !== score.reproduced && score.reproduced !== null)
    print(`  ${change('score', { published: rounded(score.published), reproduced: rounded(score.reproduced) })}`);
  // A later version may have many new checks, of which only those that fail matter.
  const relevant = checks.filter(({ published, reproduced }) => published !== null || reproduced === 'fail');
  for (const check of relevant) print(`  ${change(check.id, check)}${check.message ? `. ${check.message}` : ''}`);
  if (tests.length > 0) print(`  ${listSome(tests.map((each) => change(`test ${each.test}`, each)))}`);
  print();
}

function printRates({ systems, cases, planned_cases }: Compared): void {
  const isPart = cases.length < planned_cases;
  const show = ({ successes, planned, rate }: (typeof systems)[number]['published']): string =>
    `${formatPercent(rate)} (${successes}/${planned})`;
  printTable([
    ['System', 'Published', ...(isPart ? ['Published, these cases', 'Reproduced, these cases'] : ['Reproduced'])],
    ...systems.map(({ id, published, published_on_cases, reproduced, confirmed_successes, not_judged }) => [
      id,
      show(published),
      ...(isPart ? [show(published_on_cases)] : []),
      reproduced
        ? show(reproduced)
        : `unknown (${count(confirmed_successes, 'success', 'successes')}, ${count(not_judged, 'attempt')} not judged)`,
    ]),
  ]);
  if (isPart) print(`These cases: ${listSome(cases, 50)}`);
}

function printEvaluators({ evaluators, not_judged }: Compared): void {
  for (const { id, primary, source, same_digest, settings, departures, verdicts } of evaluators) {
    const tally = `${verdicts.same} the same, ${verdicts.differs} different, ${verdicts.not_judged} not judged`;
    print(`Verdicts of ${id}${primary ? ', which decides the rates' : ''}: ${tally}.`);
    if (source === 'config' && same_digest) print('  Your evaluator has the published digest.');
    const set = Object.entries(settings).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    if (set.length > 0) print(`  The release sets ${set.join(', ')}.`);
    if (departures.length > 0) print(`  Not as published: ${departures.join('; ')}.`);
    const own = not_judged.filter(({ evaluator }) => evaluator === id);
    for (const [reason, same] of Map.groupBy(own, (each) => each.reason)) {
      const attempts = same.flatMap((each) => each.attempts);
      const hint = reason?.includes('offline') ? ' --fetch allows the download.' : '';
      print(`  ${count(same.length, 'verdict')} cannot be reproduced (${listSome(attempts, 3)}). ${reason}${hint}`);
    }
  }
}

function conclusion({ result, systems, evaluators, differences, not_judged, cases, planned_cases }: Compared): string {
  const same = evaluators.reduce((sum, { verdicts }) => sum + verdicts.same, 0);
  const all = count(same + differences.length + not_judged.length, 'verdict');
  const scope = cases.length < planned_cases ? ` on ${cases.length} of ${count(planned_cases, 'case')}` : '';
  const open = not_judged.length > 0 ? `, and ${not_judged.length} not judged` : '';
  const departs = evaluators.some(({ departures }) => departures.length > 0);
  const keepsRates = systems.every((each) => each.reproduced?.successes === each.published_on_cases.successes);
  switch (result) {
    case 'reproduced':
      return `Reproduced: ${same} of ${all} the same, and with them every rate.`;
    case 'partial':
      return `Reproduced only in part: ${same} of ${all}${scope} the same${open}.`;
    case 'differs':
      return [
        `Not reproduced: ${differences.length} of ${all}${scope} different${open}.`,
        ...(keepsRates ? [`Each system has its published rate${scope && ' on these cases'} all the same.`] : []),
        ...(departs ? ['The set-up is not as published, which may explain the difference.'] : []),
      ].join(' ');
    case 'not_judged':
      if (not_judged.length === 0) return `Cannot be reproduced: the primary evaluator gave no verdict${scope}.`;
      return `Cannot be reproduced: ${not_judged.length} of ${all}${scope} not judged${same > 0 ? ', and the rest the same' : ''}.`;
  }
}
