// A program may take for granted what all tested inputs happen to have in common. It is the solution behind a change
// that leaves each of those inputs as it is, so it passes every test without being run.
import { type Input, mapLeaves, type Step, type Term } from '@exgen/languages';
import { argumentPath, distinct } from './inputs/known.ts';
import { compareTerms, elementsOf, withElements } from './inputs/vary.ts';
import type { Search } from './search.ts';
import { toWitness, type Witness } from './witness.ts';

const TRIES = 4;

export interface Assumption {
  /** What the program does, such as "ignores the signs in". The argument follows. */
  action: string;
  /** The argument's index. */
  argument: number;
  witness: Witness;
}

type Change = (term: Term) => Term;

const ofNumbers =
  (change: (value: number) => number): Change =>
  (term) =>
    mapLeaves(term, (leaf) => (leaf.kind === 'number' ? { ...leaf, value: change(leaf.value) } : leaf));
const ofTexts =
  (change: (value: string) => string): Change =>
  (term) =>
    mapLeaves(term, (leaf) => (leaf.kind === 'text' ? { ...leaf, value: change(leaf.value) } : leaf));
const ofItems =
  (change: (items: Term[][]) => Term[][]): Change =>
  (term) =>
    term.kind === 'list' ? withElements(term, change(elementsOf(term))) : term;

const CHANGES: Record<string, Change> = {
  'ignores the signs in': ofNumbers(Math.abs),
  'drops the decimals of': ofNumbers(Math.trunc),
  'ignores the letter case of': ofTexts((text) => text.toLowerCase()),
  'reads only the first word of': ofTexts((text) => text.split(' ')[0] ?? ''),
  'drops the repeated items of': ofItems(distinct),
  'sorts the items of': ofItems((items) => items.toSorted(([a], [b]) => compareTerms(a as Term, b as Term))),
};

/** Those that a fair input shows to be wrong: at most one for each argument. */
export async function findAssumptions(search: Search): Promise<Assumption[]> {
  const { target, pool, rules } = search;
  if (!target.isComplete) return [];
  const args = target.tested.flatMap(({ input }) =>
    input.flatMap((step) => step.args.map((term, at) => ({ term, at, path: argumentPath(step, at) }))),
  );
  const trials = [...Map.groupBy(args, ({ path }) => path)].flatMap(([path, tested]) => {
    const { term: first, at: argument } = tested[0] as (typeof args)[number];
    const changes = Object.entries<Change>({
      ...CHANGES,
      ...(target.tested.length > 1 && first.kind !== 'object' && { 'ignores the value of': () => first }),
    });
    return changes
      .filter(([, change]) => tested.every(({ term }) => Bun.deepEquals(change(term), term)))
      .flatMap(([action, change]) =>
        pool
          .values()
          .map((source) => ({ path, action, argument, source, changed: changeArgument(source.input, path, change) }))
          .filter(({ source, changed }) => !Bun.deepEquals(changed, source.input) && target.accepts(changed))
          .take(target.isCheap ? 3 * TRIES : TRIES)
          .toArray(),
      );
  });
  const results = await target.observe(trials.map(({ changed }) => changed));
  const found = trials.flatMap(({ source, path, action, argument }, at) => {
    const got = results[at];
    const step = got && rules.isFair(got) ? rules.firstDifference(source.input, source.outcomes, got) : undefined;
    return got && step !== undefined
      ? { path, action, argument, witness: toWitness(source, step, got[step] ?? {}) }
      : [];
  });
  return [...Map.groupBy(found, ({ path }) => path).values()].flatMap((each) => each.slice(0, 1));
}

function changeArgument(input: Input, path: string, change: Change): Input {
  return input.map(
    (step): Step => ({
      ...step,
      args: step.args.map((term, at) => (argumentPath(step, at) === path ? change(term) : term)),
    }),
  );
}
