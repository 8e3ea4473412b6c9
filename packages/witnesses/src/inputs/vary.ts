import { allTerms, type Input, mapLeaves, objectsUsed, renumber, type Step, type Term } from '@exgen/languages';
import { distinct, type Position } from './known.ts';
import type { Material } from './material.ts';
import { varyNumber } from './numbers.ts';
import { LONG_RUN, varyText } from './texts.ts';

const LONGEST_LIST = 12;

interface Variants<T> {
  boundaries: T[];
  others: T[];
}

/** The inputs that one change to an edge of a value's range, or to a boundary in the solution, makes of this one. */
export function boundaryInputs(input: Input, material: Material): Input[] {
  return input.flatMap((step, at) => {
    // Of the items of a list, the first and the last.
    const byPath = Map.groupBy(material.known.positions(step), ({ path }) => path);
    const ends = [...byPath.values()].flatMap((group) => [...new Set([group[0], group.at(-1)])] as Position[]);
    return ends.flatMap((position) =>
      varyTerm(position, input, material).boundaries.map((term) => input.with(at, position.replace(term))),
    );
  });
}

/** The input after one random change. */
export function changeAtRandom(input: Input, material: Material): Input {
  const { known, random } = material;
  const at = random.integer(0, input.length - 1);
  const step = input[at] as Step;
  const positions = known.positions(step);
  if (input.length > 1 && (positions.length === 0 || random.integer(0, 2) === 0)) return changeSteps(input, material);
  if (step.args.filter(({ kind }) => kind === 'number').length > 1 && random.integer(0, 3) === 0)
    return input.with(at, redrawNumbers(step, material));
  // By path first, or a long list's items would crowd out the list itself.
  const position = random.pick(random.pick([...Map.groupBy(positions, ({ path }) => path).values()]) ?? []);
  if (!position) return input;
  if ('items' in position.term && random.integer(0, 3) === 0)
    return input.with(at, resizeTogether(step, position.term.items.length, material));
  const { boundaries, others } = varyTerm(position, input, material);
  const term = random.pick(random.integer(0, 3) === 0 ? boundaries : others);
  return term ? input.with(at, position.replace(term)) : input;
}

function varyTerm({ term, path }: Position, input: Input, material: Material): Variants<Term> {
  const seen = material.known.valuesAt(path).filter((each) => allTerms(each).every(({ kind }) => kind !== 'object'));
  const foreign = seen.filter(({ kind }) => kind !== term.kind).slice(0, 2);
  if (term.kind === 'number') {
    const beside = input.flatMap(({ args }) => args.flatMap(allTerms)).filter((each) => each !== term);
    const neighbours = beside.flatMap((each) => measure(each) ?? []);
    const { boundaries, others } = varyNumber(term, path, [...new Set(neighbours)], material);
    return { boundaries, others: [...others, ...foreign] };
  }
  if (term.kind === 'text') {
    const { boundaries, others } = varyText(term.value, path, material);
    const toTerms = (texts: string[]): Term[] =>
      texts.filter((value) => !term.isCharacter || value.length === 1).map((value) => ({ ...term, value }));
    const beside = input.flatMap(({ args }) => args.flatMap(allTerms));
    const same = material.random
      .shuffle(beside.flatMap((each) => (each.kind === 'text' ? each.value : [])))
      .slice(0, 4);
    return { boundaries: toTerms(boundaries), others: [...toTerms([...others, ...same]), ...foreign] };
  }
  if (term.kind === 'bool') return { boundaries: [{ ...term, value: !term.value }], others: seen };
  if (term.kind === 'object') return { boundaries: [], others: [] };
  const isCollection = ('items' in term || term.kind === 'map') && !material.known.isRecord(path);
  if (!isCollection) return { boundaries: [], others: seen };
  const { boundaries, others } = varyCollection(term, path, material);
  return { boundaries, others: [...others, ...material.random.shuffle(seen).slice(0, 2)] };
}

/** A number, or the length of a collection or a text. */
export function measure(term: Term): number | undefined {
  if (term.kind === 'number') return term.value;
  if (term.kind === 'text') return term.value.length;
  return term.kind === 'map' ? term.entries.length : 'items' in term ? term.items.length : undefined;
}

/** Empty for a collection. */
export function textOf(term: Term): string {
  return 'value' in term ? `${term.value}` : '';
}

/** The items of a list, or the entries of a map, each as a list of terms. */
export function elementsOf(term: Term): Term[][] {
  return term.kind === 'map' ? term.entries : 'items' in term ? term.items.map((item) => [item]) : [];
}

/** Those of `others` that fit into `term`. One argument may be a list in one test, and a map in another. */
export function elementsFor(term: Term, others: readonly Term[]): Term[][] {
  return others.filter(({ kind }) => (kind === 'map') === (term.kind === 'map')).flatMap(elementsOf);
}

export function withElements(term: Term, elements: readonly Term[][]): Term {
  if (term.kind === 'map') {
    const byKey = new Map(elements.map((entry) => [JSON.stringify(entry[0]), entry as [Term, Term]]));
    return { ...term, entries: [...byKey.values()] };
  }
  const items = elements.flat();
  if (term.kind === 'set') return { ...term, items: distinct(items).sort(compareTerms) };
  return 'items' in term ? { ...term, items } : term;
}

export function compareTerms(a: Term, b: Term): number {
  if (a.kind === 'number' && b.kind === 'number') return a.value - b.value;
  if ('items' in a && 'items' in b)
    return a.items.map((item, at) => compareTerms(item, b.items[at] ?? item)).find(Boolean) ?? 0;
  const [one = '', other = ''] = [a, b].map((term) => (term.kind === 'text' ? term.value : JSON.stringify(term)));
  return Number(one > other) - Number(one < other);
}

function varyCollection(term: Term, path: string, material: Material): Variants<Term> {
  const { known, constants, random } = material;
  const own = elementsOf(term);
  const stock = elementsFor(term, known.valuesAt(path));
  const usable = [...own, ...stock.filter((each) => each.flatMap(allTerms).every(({ kind }) => kind !== 'object'))];
  const fresh = (): Term[][] => {
    const element = random.pick(usable);
    const small = (leaf: Term): Term =>
      leaf.kind === 'number' && random.integer(0, 1) ? { ...leaf, value: leaf.value + random.integer(-3, 3) } : leaf;
    return element ? [element.map((part) => mapLeaves(part, small))] : [];
  };
  const several = (length: number): Term[][] => Array.from({ length }, fresh).flat();
  const sorted = (elements: Term[][]): Term[][] => elements.toSorted(([a], [b]) => compareTerms(a as Term, b as Term));
  const at = random.integer(0, own.length - 1);
  const one = own.slice(at, at + 1);
  const lengths = constants.numbers.filter((each) => Number.isInteger(each) && each > 1 && each < LONGEST_LIST);
  const boundaries = [
    ...[[], own.slice(0, 1), own.slice(-1), own.slice(0, 2), [...one, ...one], own.toReversed(), sorted(own)],
    several(LONG_RUN + 1),
    ...lengths.flatMap((length) => [length - 1, length, length + 1].map((to) => [...own, ...several(to)].slice(0, to))),
  ];
  const others = [
    ...[own.toSpliced(at, 1), own.slice(1), own.slice(0, -1), own.slice(0, own.length >> 1), random.shuffle(own)],
    ...[[...own, ...fresh()], [...fresh(), ...own], own.toSpliced(at, 0, ...fresh()), own.toSpliced(at, 0, ...one)],
    ...[[...own, ...one], [...one, ...own], own.flatMap(() => one), sorted(own).toReversed()],
    ...[several(random.integer(2, 4)), several(random.integer(3, 7)), sorted(several(random.integer(2, 6)))],
  ];
  const rebuilt = (all: Term[][][]): Term[] => all.map((elements) => withElements(term, elements));
  const negated = mapLeaves(term, (leaf) =>
    leaf.kind === 'number' ? { ...leaf, value: 0 - Math.abs(leaf.value) } : leaf,
  );
  return { boundaries: [...rebuilt(boundaries), negated], others: rebuilt(others) };
}

/** Lists of one length, and a number that is that length, may have to stay so: parallel lists, a matrix, a count. */
function resizeTogether(step: Step, length: number, { random }: Material): Step {
  const [at, grows] = [random.integer(0, length - 1), random.integer(0, 2) === 0];
  const resize = (term: Term): Term => {
    if (term.kind !== 'list') return term;
    const items = term.items.map(resize);
    if (items.length !== length) return { ...term, items };
    return { ...term, items: grows ? [...items, ...items.slice(at, at + 1)] : items.toSpliced(at, 1) };
  };
  const isCount = (term: Term): boolean => term.kind === 'number' && term.value === length;
  const args = step.args.map((arg) => (isCount(arg) ? { ...arg, value: length + (grows ? 1 : -1) } : resize(arg)));
  return { ...step, args: args as Term[] };
}

/** The arguments that are numbers take each other's values: in another order, or with some of them equal. */
function redrawNumbers(step: Step, { random }: Material): Step {
  const values = random.shuffle(step.args.flatMap((term) => (term.kind === 'number' ? term.value : [])));
  const few = random.integer(0, 1) ? values.slice(0, random.integer(1, values.length - 1)) : undefined;
  const next = (): number => (few ? random.pick(few) : values.pop()) as number;
  const fits = (term: Term, value: number): Term =>
    term.kind === 'number' && (term.isFloat || Number.isInteger(value)) ? { ...term, value } : term;
  return { ...step, args: step.args.map((term) => (term.kind === 'number' ? fits(term, next()) : term)) };
}

/** Leaves out a call, or makes a known call on one of the objects. */
function changeSteps(input: Input, { known, random }: Material): Input {
  const at = random.integer(1, input.length - 1);
  if (random.integer(0, 2) === 0) return withoutStep(input, at) ?? input;
  const { receiver, owner } = input[at] as Step;
  const callable = (step: Step): boolean => step.owner === owner && objectsUsed(step).length === 1;
  const added = random.pick(random.pick([input, known.inputs.flat()])?.filter(callable) ?? []);
  if (receiver === undefined || added?.receiver === undefined) return input;
  const place = random.integer(receiver + 1, input.length);
  const moved = input.map((step) => renumber(step, (id) => (id >= place ? id + 1 : id)));
  return moved.toSpliced(place, 0, { ...added, receiver });
}

/** Undefined if another step needs its object. */
export function withoutStep(input: Input, at: number): Input | undefined {
  if (input.length === 1 || input.some((step) => objectsUsed(step).includes(at))) return undefined;
  return input.toSpliced(at, 1).map((step) => renumber(step, (id) => (id > at ? id - 1 : id)));
}
