// Real mistakes are not all mutants, so a few inputs are chosen for being unlike those that are tested.
import { allTerms, type Outcome, type RecordedInput, type Step, type Term } from '@exgen/languages';
import { argumentPath, calleeOf, distinct } from './inputs/known.ts';
import { sizeOf } from './inputs/size.ts';
import { LONG_RUN } from './inputs/texts.ts';
import { compareTerms, elementsOf, measure, textOf } from './inputs/vary.ts';
import type { Search } from './search.ts';

/** A longer test is no longer read. */
export const LARGEST_TEST = 220;

interface Candidate {
  each: RecordedInput;
  features: ReadonlySet<string>;
  cost: number;
}

/**
 * Up to `count` inputs of the pool. Most are small: at an edge, or with the most features that neither the tests nor
 * `chosen` have. The others are longer, since some mistakes show only where several things meet.
 */
export function variedInputs(
  { pool, target, domain }: Search,
  chosen: readonly RecordedInput[],
  count: number,
): RecordedInput[] {
  const featuresOf = ({ input, outcomes }: RecordedInput): Set<string> =>
    new Set([
      ...domain.traits.of(input),
      ...input.flatMap((step, at) => {
        const result = resultClass(outcomes[at] ?? {}, step);
        const after = [1, 2, 3].map(
          (back) => `after ${input.slice(Math.max(0, at - back), at).map(({ name }) => name)}`,
        );
        // Once a call is refused, its other arguments hardly matter.
        const own = [...after, result, ...(outcomes[at]?.error ? [] : argumentFeatures(step))];
        return own.flatMap((feature) => [`${calleeOf(step)} ${feature}`, `${calleeOf(step)} ${feature} ${result}`]);
      }),
    ]);
  const candidates = pool
    .filter((each) => !chosen.includes(each))
    .map((each) => ({ each, features: featuresOf(each), cost: 60 + sizeOf(each.input) }));
  const edges = pickNovel(
    candidates.map((each) => ({ ...each, features: new Set(edgesOf(each.each)) })),
    [...target.tested, ...chosen].flatMap(edgesOf),
    Math.ceil(0.4 * count),
  );
  const known = [...target.tested, ...chosen, ...edges].flatMap((each) => [...featuresOf(each)]);
  // Beyond its edge, one item shows next to nothing.
  const fuller = candidates.filter(({ each }) => !edgesOf(each).some((edge) => / length \d$/.test(edge)));
  const small = [
    ...edges,
    ...pickNovel(
      fuller.length > count ? fuller : candidates,
      known,
      Math.ceil((target.isCheap ? 0.9 : 0.7) * count) - edges.length,
    ),
  ];
  const longer = [...Map.groupBy(candidates, ({ each }) => calleeOf(each.input.at(-1) as Step)).values()]
    .map((own) => own.filter(({ each }) => sizeOf(each.input) <= LARGEST_TEST))
    .flatMap((own) => own.slice(Math.floor(0.6 * own.length)))
    .flatMap((candidate) => (small.includes(candidate.each) ? [] : { ...candidate, cost: 1 }));
  return [...small, ...pickNovel(longer, [], count - small.length)];
}

function pickNovel(candidates: readonly Candidate[], known: readonly string[], count: number): RecordedInput[] {
  const seen = new Set(known);
  const picked: RecordedInput[] = [];
  while (picked.length < count) {
    const scored = candidates.map((each) => ({ ...each, score: each.features.difference(seen).size / each.cost }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (!best?.score) break;
    picked.push(best.each);
    for (const feature of best.features) seen.add(feature);
  }
  return picked;
}

/** The cases that a teacher tries first: none, one, all the same, all below zero, and a 0 or a 1. */
function edgesOf({ input, outcomes }: RecordedInput): string[] {
  const ofTerm = (term: Term): (string | false)[] => {
    if (term.kind === 'number')
      return [(term.value === 0 || term.value === 1) && `${term.value}`, term.value < 0 && '-'];
    const items = elementsOf(term).map((parts) => parts.at(-1) as Term);
    const numbers = allTerms(term).flatMap((each) => (each.kind === 'number' ? each.value : []));
    return [
      (measure(term) ?? 2) < 2 && `length ${measure(term)}`,
      (measure(term) ?? 0) >= LONG_RUN && 'long',
      term.kind === 'text' && /(.)\1{9}/.test(term.value) && 'run',
      items.length > 2 && distinct(items).length === 1 && 'same',
      numbers.length > 1 && numbers.every((each) => each < 0) && 'negative',
      numbers.length > 1 && numbers.includes(0) && 'zero',
    ];
  };
  return input.flatMap((step, index) => {
    const edges = step.args.flatMap((term, at) =>
      ofTerm(term).flatMap((edge) => (edge ? `${argumentPath(step, at)} ${edge}` : [])),
    );
    const { value, error } = outcomes[index] ?? {};
    // A result of 0 or of nothing is easily taken for no result.
    const isFalsy = !!value && measure(value) === 0;
    return error
      ? edges.filter((edge) => /(?:-|length 0)$/.test(edge))
      : [...edges, ...(isFalsy ? [calleeOf(step)] : [])];
  });
}

function argumentFeatures({ args }: Step): string[] {
  const numbers = args.filter(({ kind }) => kind === 'number').slice(0, 4);
  const ranks = numbers.map((term) => numbers.filter((other) => compareTerms(other, term) < 0).length);
  return [
    `order ${ranks}`,
    ...args.flatMap((term, at) => [
      ...termFeatures(term).map((feature) => `${at} ${feature}`),
      ...partsOfText(term).flatMap((list, kind) => termFeatures(list).map((each) => `${at}:${kind} ${each}`)),
      ...columnsOf(term).flatMap((column, field) => termFeatures(column).map((each) => `${at}.${field} ${each}`)),
      ...numbers.flatMap((number) => ('items' in term ? `${at} ${placeAmong(number, term.items)}` : [])),
    ]),
  ];
}

/** The words of a text, and every second number in it, such as the hours and the minutes of its times. */
function partsOfText(term: Term): Term[] {
  if (term.kind !== 'text') return [];
  const words = term.value.split(' ').map((value): Term => ({ kind: 'text', value }));
  const numbers = (term.value.match(/\d+/g) ?? []).map((digits): Term => ({ kind: 'number', value: Number(digits) }));
  const lists = [words, ...[0, 1].map((side) => numbers.filter((_, at) => at % 2 === side))];
  return lists.map((items) => ({ kind: 'list', type: '', items }));
}

/** Each field of a list of records, as a list. */
function columnsOf(term: Term): Term[] {
  const rows = elementsOf(term).map((parts) => elementsOf(parts.at(-1) as Term).map((field) => field.at(-1) as Term));
  return (rows[0] ?? [])
    .slice(0, 3)
    .map((_, at) => ({ kind: 'list', type: '', items: rows.flatMap((row) => row[at] ?? []) }));
}

function termFeatures(term: Term): string[] {
  if (term.kind === 'number') return [sizeClass(term.value), `${Math.abs(term.value % 2)}`, `${term.value % 10 === 0}`];
  if (term.kind === 'bool' || term.kind === 'constant') return [JSON.stringify(term)];
  const items =
    term.kind === 'text'
      ? [...term.value].map((value): Term => ({ kind: 'text', value }))
      : elementsOf(term).map((parts) => parts.at(-1) as Term);
  const sorted = items.toSorted(compareTerms);
  const place = (item: Term | undefined): number =>
    Math.sign(items.indexOf(item as Term)) + Number(items.at(-1) === item);
  const runs = (list: Term[], length: number): boolean =>
    list.some((item, at) => at >= length - 1 && distinct([item, ...list.slice(at - length + 1, at)]).length === 1);
  const shape =
    term.kind === 'text'
      ? term.value
          .replace(/[a-z]+/g, 'a')
          .replace(/[A-Z]+/g, 'A')
          .replace(/\d+/g, '0')
      : '';
  return [
    `length ${sizeClass(items.length)} ${items.length % 2}`,
    `least ${place(sorted[0])} most ${place(sorted.at(-1))}`,
    `repeats ${[runs(items, 2), runs(sorted, 2), runs(sorted, 3), distinct(items).length === 1]}`,
    `orders as text ${Bun.deepEquals(sorted.map(textOf), items.map(textOf).sort())}`,
    `ends repeat ${[runs(sorted.slice(0, 2), 2), runs(sorted.slice(-2), 2)]}`,
    ...(term.kind === 'text'
      ? [`starts ${shape[0]}`, `ends ${shape.at(-1)}`, ...new Set(shape)]
      : [`type ${'type' in term && term.type}`]),
  ];
}

function placeAmong(number: Term, items: readonly Term[]): string {
  const sides = items.map((item) => Math.sign(compareTerms(number, item)));
  return `among ${sides[0]} ${sides.at(-1)} ${Math.min(2, sides.filter((side) => side === 0).length)} ${measure(number) === items.length}`;
}

function resultClass({ value, error }: Outcome, { args }: Step): string {
  if (!value) return `${error?.types[0]}`;
  const same = args.findIndex((arg) => Bun.deepEquals(arg, value));
  if (value.kind === 'text' && value.value.length > 8)
    return value.value
      .replace(/[\d.-]+/g, '0')
      .replace(/(.{1,3})\1+/gs, '$1')
      .slice(0, 80);
  return value.kind === 'bool' ? `${value.value}` : `${value.kind} ${same} ${sizeClass(measure(value) ?? 0)}`;
}

function sizeClass(value: number): string {
  return value < 0
    ? 'negative'
    : value <= 2
      ? `${Math.ceil(value)}`
      : value < 6
        ? 'few'
        : value < 100
          ? 'many'
          : 'large';
}
