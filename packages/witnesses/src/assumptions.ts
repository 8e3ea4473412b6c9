// A program may take something for granted that no test contradicts. It is the solution behind a change to one argument.
// If that change alters no result of a test, the program passes them all.
import { type Input, mapLeaves, type Outcome, type RecordedInput, type Step, type Term } from '@exgen/languages';
import { argumentPath, distinct } from './inputs/known.ts';
import { compareTerms, elementsOf, measure, withElements } from './inputs/vary.ts';
import { findNames } from './names.ts';
import type { Search } from './search.ts';
import { toWitness, type Witness } from './witness.ts';

/** Inputs to try each change on, where they cost little and where each is a process. */
const [TRIES, FEW_TRIES] = [30, 6];
/** With more tests, such a program is rare and the work is not worth it. */
const MOST_TESTED = 30;

export interface Assumption {
  /** What the program does, such as "ignores the signs in". The argument follows. */
  action: string;
  /** The argument's index. */
  argument: number;
  witness: Witness;
}

type Change = (term: Term) => Term;

interface Shortcut extends Omit<Assumption, 'witness'> {
  path: string;
  change: Change;
}

const CHANGES: Record<string, Change> = {
  'skips the last item of': withoutLast,
  'skips the first item of': ofItems((items) => items.slice(Math.min(1, items.length - 1))),
  'ignores the order of': ofItems((items) => items.toSorted(([a], [b]) => compareTerms(a as Term, b as Term))),
  'drops the repeated items of': ofItems(distinct),
  'takes equal items for neighbours in': ofItems((items) =>
    [...Map.groupBy(items, (item) => JSON.stringify(item)).values()].flat(),
  ),
  'keeps one item for each key of': ofItems((items) => [...new Map(items.map((item) => [keyOf(item), item])).values()]),
  'counts an extra 0 among': (term) =>
    term.kind === 'list' && term.items[0]?.kind === 'number'
      ? { ...term, items: [...term.items, { ...term.items[0], value: 0 }] }
      : term,
  'ignores the signs in': ofNumbers(Math.abs),
  'drops the decimals of': ofNumbers(Math.trunc),
  'ignores the letter case of': ofTexts((text) => text.toLowerCase()),
  'reads only the first word of': ofTexts((text) => text.split(' ')[0] ?? ''),
};

/** Those that a fair input shows to be wrong: at most one for each argument. */
export async function findAssumptions(search: Search): Promise<Assumption[]> {
  const { target, pool, rules } = search;
  if (!target.isComplete || target.tested.length > (target.isCheap ? 5 : 1) * MOST_TESTED) return [];
  const tryOn = async (shortcuts: readonly Shortcut[], inputs: readonly RecordedInput[], most: number) => {
    const trials = shortcuts.flatMap((shortcut) =>
      inputs
        .values()
        .map((source) => ({ shortcut, source, changed: changeArgument(source.input, shortcut) }))
        .filter(({ source, changed }) => !Bun.deepEquals(changed, source.input))
        .take(most)
        .toArray(),
    );
    const accepted = trials.filter(({ changed }) => target.accepts(changed));
    const results = await target.observe(accepted.map(({ changed }) => changed));
    const byTrial = new Map(accepted.map((trial, at): [object, Outcome[] | undefined] => [trial, results[at]]));
    return trials.map((trial) => ({ ...trial, got: byTrial.get(trial) }));
  };
  const names = await findNames(target);
  let passing = allShortcuts(target.tested).filter(({ path }) => !names.has(path));
  // Most fail on the first inputs.
  for (const most of [2, Infinity]) {
    const trials = await tryOn(passing, target.tested, most);
    const failed = new Set(
      trials.flatMap(({ shortcut, source, got }) => (got && isSame(source.outcomes, got) ? [] : shortcut)),
    );
    passing = passing.filter((shortcut) => !failed.has(shortcut));
  }
  const found = (await tryOn(passing, pool, target.isCheap ? TRIES : FEW_TRIES)).flatMap(
    ({ shortcut, source, got }) => {
      const step = got && rules.isFair(got) ? rules.firstDifference(source.input, source.outcomes, got) : undefined;
      return got && step !== undefined ? { ...shortcut, witness: toWitness(source, step, got[step] ?? {}) } : [];
    },
  );
  const byPath = Map.groupBy(
    [...untestedEmpties(search).filter(({ path }) => !names.has(path)), ...found],
    ({ path }) => path,
  );
  return [...byPath.values()].flatMap((each) => each.slice(0, 1));
}

/** A solution needs no branch for an empty list, and then has no mutant that lacks one. A student's program may need it. */
function untestedEmpties({ target, pool, rules }: Search): (Assumption & { path: string })[] {
  const emptiesOf = (source: RecordedInput) =>
    source.input.flatMap((step, at) =>
      step.args.flatMap((term, argument) =>
        term.kind !== 'number' && measure(term) === 0
          ? { source, at, argument, path: argumentPath(step, argument) }
          : [],
      ),
    );
  const tested = new Set(target.tested.flatMap(emptiesOf).map(({ path }) => path));
  return pool
    .flatMap(emptiesOf)
    .filter(({ source, at, path }) => {
      const [step, outcome = {}] = [source.input[at] as Step, source.outcomes[at]];
      return !tested.has(path) && rules.pinsValue(step, outcome);
    })
    .map(({ source, at, ...place }) => ({
      ...place,
      action: 'needs an item in',
      witness: toWitness(source, at, { error: { types: [], isRaised: false } }),
    }));
}

/** For each change to an argument, what it makes of each input. Undefined where it leaves one as it is. */
export function changedInputs(
  tested: readonly RecordedInput[],
  inputs: readonly RecordedInput[],
): (Input | undefined)[][] {
  return allShortcuts(tested).map((shortcut) =>
    inputs.map(({ input }) => {
      const changed = changeArgument(input, shortcut);
      return Bun.deepEquals(changed, input) ? undefined : changed;
    }),
  );
}

function allShortcuts(tested: readonly RecordedInput[]): Shortcut[] {
  const args = tested.flatMap(({ input }) =>
    input.flatMap((step) =>
      step.args.map((term, argument) => ({ term, argument, path: argumentPath(step, argument) })),
    ),
  );
  return [...Map.groupBy(args, ({ path }) => path).values()].flatMap((own) => {
    const { term: first, argument, path } = own[0] as (typeof args)[number];
    const isFixed = own.length > 1 && first.kind !== 'object' && own.every(({ term }) => Bun.deepEquals(term, first));
    const changes = {
      ...(isFixed && { 'ignores the value of': () => first }),
      ...CHANGES,
      ...(own.every(({ term }) => isGrid(term)) && { 'skips the last column of': withoutLastColumn }),
    };
    return Object.entries<Change>(changes).map(([action, change]) => ({ action, argument, path, change }));
  });
}

function changeArgument(input: Input, { path, change }: Shortcut): Input {
  return input.map((step) => ({
    ...step,
    args: step.args.map((term, at) => (argumentPath(step, at) === path ? change(term) : term)),
  }));
}

/** An answer of an io test may end otherwise than what the solution prints. */
function isSame(expected: readonly Outcome[], got: readonly Outcome[]): boolean {
  const text = (outcomes: readonly Outcome[]): string => JSON.stringify(outcomes).replace(/(?:\\n| )+"\}\}\]$/, '"}}]');
  return text(expected) === text(got);
}

function withoutLast(term: Term): Term {
  return ofItems((items) => items.slice(0, Math.max(1, items.length - 1)))(term);
}

function withoutLastColumn(term: Term): Term {
  return withElements(
    term,
    elementsOf(term).map((row) => row.map(withoutLast)),
  );
}

/** Rows of numbers, or of signs as in a map. Nobody cuts the last letter off each word. */
function isGrid(term: Term): boolean {
  const isRow = (row: Term): boolean =>
    row.kind === 'text'
      ? !/\p{Ll}{2}/u.test(row.value)
      : row.kind === 'list' && row.items.every(({ kind }) => kind === 'number');
  return term.kind === 'list' && term.items.every(isRow);
}

function ofNumbers(change: (value: number) => number): Change {
  return (term) => mapLeaves(term, (leaf) => (leaf.kind === 'number' ? { ...leaf, value: change(leaf.value) } : leaf));
}

function ofTexts(change: (value: string) => string): Change {
  return (term) => mapLeaves(term, (leaf) => (leaf.kind === 'text' ? { ...leaf, value: change(leaf.value) } : leaf));
}

/** The items of a text are its characters. */
function ofItems(change: (items: Term[][]) => Term[][]): Change {
  return (term) => {
    if (term.kind === 'list') return withElements(term, change(elementsOf(term)));
    if (term.kind !== 'text') return term;
    const characters = change([...term.value].map((value) => [{ kind: 'text', value }])).flat();
    return { ...term, value: characters.map((each) => (each.kind === 'text' ? each.value : '')).join('') };
  };
}

/** The first field of a record if that is a name, and otherwise the item. */
function keyOf([item]: Term[]): string {
  const first = item && elementsOf(item)[0]?.at(-1);
  return JSON.stringify(first?.kind === 'text' ? first : item);
}
