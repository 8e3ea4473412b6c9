import { bulletList, changedKeys, count, ExgenError, type Limits, listSome } from '@exgen/protocol';
import type { Caveat } from '../caveats.ts';
import { pairCases } from '../comparison/matching.ts';
import type { Side } from '../comparison/side.ts';
import type { Entry } from './entries.ts';
import { type Difference, differingTools, judgeDifferences, mayDifferInSolver } from './judges.ts';

interface Obstacle {
  about: 'task' | 'dataset' | 'evaluator' | 'limits';
  text: string;
}

/** Throws unless a success means the same in every study. Returns what differs without ruling that out. */
export function checkComparable(entries: readonly Entry[]): Caveat[] {
  const pairs = entries.flatMap((second, at) => entries.slice(0, at).map((first) => [first, second] as const));
  const found = pairs.map(([first, second]) => ({ first, second, obstacles: listObstacles(first, second) }));
  const refused = found.filter(({ obstacles }) => obstacles.length > 0);
  if (refused.length > 0) {
    // The study that fits the fewest others is the one to judge again, and one study that it differs from is enough.
    const misfits = (entry: Entry): number =>
      refused.filter(({ first, second }) => first === entry || second === entry).length;
    const byOdd = Map.groupBy(refused, ({ first, second }) => (misfits(first) > misfits(second) ? first : second));
    const blocks = [...byOdd.values()].flatMap((own) => own.slice(0, 1));
    const abouts = new Set(blocks.flatMap(({ obstacles }) => obstacles.map(({ about }) => about)));
    const reasons = blocks.map(
      ({ first, second, obstacles }) =>
        `${first.side.path} and ${second.side.path} cannot be put in one table:\n${bulletList(obstacles.map(({ text }) => text))}`,
    );
    const [odd] = byOdd.keys();
    throw new ExgenError('input', [...reasons, ...[...abouts].map((about) => advise(about, odd as Entry))].join('\n'));
  }
  const sides = pairs.map(([first, second]) => [first.side, second.side] as const);
  const tools = [...new Set(sides.flatMap((pair) => differingTools(...pair)))];
  const limits = [...new Set(sides.flatMap(([a, b]) => changedKeys(a.plan.limits, b.plan.limits)))];
  const texts: Partial<Record<Caveat['kind'], string | false>> = {
    unchecked:
      sides.some((pair) => isUnchecked(...pair)) &&
      'Cases are paired by their ids and public fields. What a release withholds of them, such as demands or hidden tests, could not be compared.',
    tools:
      tools.length > 0 &&
      `The studies were judged with different versions of ${listSome(tools)}, which can change a verdict.`,
    solver:
      sides.some((pair) => mayDifferInSolver(...pair)) &&
      'The solver is the same by its model and its published settings. A release does not show its server or its extra_body.',
    limits:
      limits.length > 0 &&
      `The studies have different limits (${limits.join(', ')}). None of the tighter ones stopped an attempt.`,
  };
  return Object.entries(texts).flatMap(([kind, text]) => (text ? { kind: kind as Caveat['kind'], text } : []));
}

function listObstacles(first: Entry, second: Entry): Obstacle[] {
  const [a, b] = [first.side.plan, second.side.plan];
  const word = ([what, ours, theirs]: Difference): string =>
    `${what} is ${ours} in ${first.name}, and ${theirs} in ${second.name}.`;
  if (a.task !== b.task) return [{ about: 'task', text: word(['The task', a.task, b.task]) }];
  const under = (about: Obstacle['about'], texts: string[]): Obstacle[] => texts.map((text) => ({ about, text }));
  return [
    ...under('dataset', [...datasetDifferences(first.side, second.side).map(word), ...caseDifferences(first, second)]),
    ...under('evaluator', judgeDifferences(first.side, second.side).map(word)),
    ...under('limits', [...bindingLimits(first, second), ...bindingLimits(second, first)]),
  ];
}

/** Its name and version are only labels, so they count where the content cannot be compared. */
function datasetDifferences(first: Side, second: Side): Difference[] {
  const [a, b] = [first.plan.dataset, second.plan.dataset];
  const areHidden = [first, second].some((side) => side.plan.cases.every(({ id }) => !side.publicFields?.(id)));
  const isOpen = isUnchecked(first, second);
  const values: [string, string | undefined | false, string | undefined | false][] = [
    ['The digest of the dataset', a.digest, b.digest],
    ['The seal of the dataset', isOpen && a.seal, b.seal],
    ['The version of the dataset', isOpen && a.version, b.version],
    ['The dataset', isOpen && areHidden && a.id, b.id],
    ['The benchmark whose rules judge', a.benchmark?.format, b.benchmark?.format],
  ];
  return values.flatMap(([what, ours, theirs]) => (ours && theirs && ours !== theirs ? [[what, ours, theirs]] : []));
}

function caseDifferences(first: Entry, second: Entry): string[] {
  const { only_before, only_after, changed } = pairCases({ before: first.side, after: second.side });
  const list = (ids: string[]): string => `${count(ids.length, 'case')} (${listSome(ids)})`;
  return [
    only_before.length > 0 && `Only ${first.name} has ${list(only_before)}.`,
    only_after.length > 0 && `Only ${second.name} has ${list(only_after)}.`,
    changed.length > 0 && `Under the same id, the content of ${list(changed)} differs.`,
  ].filter((text) => text !== false);
}

/** Digests under different salts prove nothing, unless the whole dataset has one published digest. */
function isUnchecked(before: Side, after: Side): boolean {
  const [a, b] = [before, after].map(({ plan: { dataset } }) => dataset.digest ?? dataset.seal);
  return (a === undefined || a !== b) && pairCases({ before, after }).unchecked.length > 0;
}

/** A tighter limit that stopped no attempt left the results as they would be under the looser one. */
function bindingLimits(tight: Entry, loose: Entry): string[] {
  const [own, other] = [tight.side.plan.limits, loose.side.plan.limits];
  return (Object.keys(own) as (keyof Limits)[]).flatMap((key) => {
    const stopped = tight.side.attempts.filter(
      ({ outcome, reason }) => outcome === 'over_limit' && reason === key.replace(/_ms$/, ''),
    );
    return stopped.length > 0 && (own[key] ?? Infinity) < (other[key] ?? Infinity)
      ? `The limit ${key} is ${own[key]} in ${tight.name}, where it stopped ${count(stopped.length, 'attempt')}, and ${other[key] ?? 'not set'} in ${loose.name}.`
      : [];
  });
}

function advise(about: Obstacle['about'], { side }: Entry): string {
  const [system] = side.plan.systems;
  const from = JSON.stringify(side.kind === 'release' ? side.path : 'RELEASE');
  return {
    task: 'Report on each task by itself.',
    dataset: `Give both one dataset. "exgen study CONFIG --id NEW --reuse ${side.run}" keeps each attempt whose brief is unchanged, and makes only the others.`,
    limits:
      'A limit bears on how a candidate is made, so no new verdict can mend it. Run one study again, with the limits of the other.',
    evaluator: [
      `To judge ${side.path} again, copy the other study's evaluators and isolation into a config, and then:`,
      bulletList([
        `with its run and that run's config: "exgen evaluate ${side.run} --amend", and "exgen release create ${side.run} --out DIR"`,
        `with only its release: "exgen study CONFIG --no-pause", with its dataset, its repetitions, and for each system an entry such as { id: ${system?.id}, adapter: replay, parameters: { from: ${from}, system: ${system?.id} } }`,
      ]),
    ].join('\n'),
  }[about];
}
