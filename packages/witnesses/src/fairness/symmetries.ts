// Changes to an input that leave a result as it is, or change it in step. One that holds shows that the order, the names
// or the signs do not matter. A new input on which it then fails has a tie.
import { type Input, mapLeaves, type Outcome, type Step, type Term } from '@exgen/languages';
import { argumentPath, calleeOf, distinct, type KnownInputs } from '../inputs/known.ts';
import { elementsOf, withElements } from '../inputs/vary.ts';

const SHIFT = -1009;

export interface Symmetry {
  /** `permuted`: as `reordered`, but the result's items may change their order too. */
  kind: 'reordered' | 'permuted' | 'renamed' | 'swapped' | 'shifted';
  /** The paths that it changes. */
  paths: string[];
  /** The same for all inputs of one function. */
  id: string;
  input: Input;
  /** Whether a word of the result may become another. */
  allows(before: string, after: string): boolean;
}

/** Those that change this input. */
export function symmetriesOf(input: Input, known: KnownInputs): Symmetry[] {
  const [step, ...more] = input;
  if (!step || more.length > 0) return shiftsOfCalls(input);
  const all = [...reorderings(step, known), ...renaming(step, known), ...swaps(step), ...shifts(step)];
  return all
    .filter(({ changed }) => !Bun.deepEquals(changed, step))
    .map(({ changed, kind, paths, allows = (before, after) => before === after }) => ({
      kind,
      paths,
      allows,
      id: `${calleeOf(step)} ${kind} ${paths}`,
      input: [changed],
    }));
}

export function holds({ kind, allows }: Symmetry, before: Outcome[], after: Outcome[] | undefined): boolean {
  const [ours = [], theirs = []] = [before, after ?? []].map((outcomes) =>
    kind === 'permuted' ? wordsOf(outcomes).sort() : wordsOf(outcomes),
  );
  return !!after && ours.length === theirs.length && ours.every((word, at) => allows(word, theirs[at] as string));
}

type Change = Pick<Symmetry, 'kind' | 'paths'> & Partial<Pick<Symmetry, 'allows'>> & { changed: Step };

/** Reversed, and with every second item first, since a reversal leaves the middle and the neighbours as they are. */
function reorderings(step: Step, known: KnownInputs): Change[] {
  const orders = [
    <T>(items: T[]): T[] => items.toReversed(),
    <T>(items: T[]): T[] => [1, 0].flatMap((side) => items.filter((_, at) => at % 2 === side)),
  ];
  // To merge two sorted lists is to permute their items too.
  const isOnlyList = step.args.filter((term) => 'items' in term).length === 1;
  return step.args.flatMap((term, at) => {
    const path = argumentPath(step, at);
    if (known.isRecord(path) || term.kind === 'set') return [];
    const separator = known.textsAt(path).some((text) => text.includes(' ')) ? ' ' : '';
    const others = orders.map(
      (order): Term =>
        term.kind === 'text'
          ? { ...term, value: order(term.value.split(separator)).join(separator) }
          : withElements(term, order(elementsOf(term))),
    );
    const kinds = isOnlyList && 'items' in term ? (['reordered', 'permuted'] as const) : (['reordered'] as const);
    return distinct(others).flatMap((other) =>
      kinds.map((kind) => ({ kind, paths: [path], changed: { ...step, args: step.args.with(at, other) } })),
    );
  });
}

/** The first of the names in a collection, by the alphabet, becomes the last. */
function renaming(step: Step, known: KnownInputs): Change[] {
  const inside = known.positions(step).flatMap(({ path, term }) => (/\/(?:\*|key)/.test(path) ? term : []));
  const names = [...new Set(inside.flatMap((term) => (term.kind === 'text' ? term.value : [])))].sort();
  const others = new Map(names.map((name, at) => [name, names.at(-1 - at) as string]));
  const rename = (leaf: Term): Term =>
    leaf.kind === 'text' ? { ...leaf, value: others.get(leaf.value) ?? leaf.value } : leaf;
  const changed = { ...step, args: step.args.map((arg) => mapLeaves(arg, rename)) };
  return [{ kind: 'renamed', paths: [], changed, allows: (before, after) => (others.get(before) ?? before) === after }];
}

function swaps(step: Step): Change[] {
  const numbers = [...step.args.entries()].filter(([, { kind }]) => kind === 'number').slice(0, 4);
  return numbers.flatMap(([first, a], at) =>
    numbers.slice(at + 1).map(([second, b]) => ({
      kind: 'swapped' as const,
      paths: [argumentPath(step, first), argumentPath(step, second)],
      changed: { ...step, args: step.args.with(first, b).with(second, a) },
    })),
  );
}

/** The numbers of the lists, and then those with all other arguments. */
function shifts(step: Step): Change[] {
  return [false, true].map((withScalars) => {
    const args = step.args.map((arg) =>
      'items' in arg ? { ...arg, items: arg.items.map(shift) } : withScalars ? shift(arg) : arg,
    );
    const paths = step.args.flatMap((arg, at) =>
      'items' in arg ? `${argumentPath(step, at)}/*` : withScalars ? argumentPath(step, at) : [],
    );
    return { kind: 'shifted', paths, changed: { ...step, args }, allows: isShifted };
  });
}

/** The numbers that one method is given, such as those that a stack only keeps. */
function shiftsOfCalls(input: Input): Symmetry[] {
  const paths = input.flatMap((step) =>
    step.args.flatMap(({ kind }, at) => (kind === 'number' && step.kind === 'call' ? argumentPath(step, at) : [])),
  );
  return [...new Set(paths)].map((path) => ({
    kind: 'shifted',
    paths: [path],
    id: `shifted ${path}`,
    allows: isShifted,
    input: input.map((step) => ({
      ...step,
      args: step.args.map((term, at) => (argumentPath(step, at) === path ? shift(term) : term)),
    })),
  }));
}

function shift(term: Term): Term {
  return term.kind === 'number' ? { ...term, value: term.value + SHIFT } : term;
}

function isShifted(before: string, after: string): boolean {
  return before === after || Math.abs(Number(after) - Number(before) - SHIFT) < 1e-6;
}

/** What is in a set or a map has no order. */
function wordsOf(outcomes: readonly Outcome[]): string[] {
  const words = (term: Term): string[] => {
    if (term.kind === 'text') return term.value.split(/\s+/);
    if (!('items' in term) && term.kind !== 'map') return ['value' in term ? `${term.value}` : JSON.stringify(term)];
    const elements = elementsOf(term).map((element) => element.flatMap(words));
    return (term.kind === 'set' || term.kind === 'map' ? elements.sort() : elements).flat();
  };
  return outcomes.flatMap(({ value, error, printed = '', changed = [] }) => [
    ...[...(value ? [value] : []), ...changed].flatMap(words),
    ...printed.split(/\s+/),
    error?.types[0] ?? '',
  ]);
}
