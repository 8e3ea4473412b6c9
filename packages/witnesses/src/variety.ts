// Real mistakes are not all mutants, so a few inputs are chosen for being unlike those that are tested.
import type { Outcome, RecordedInput, Step, Term } from '@exgen/languages';
import { calleeOf, distinct } from './inputs/known.ts';
import { sizeOf } from './inputs/size.ts';
import { compareTerms, elementsOf, measure } from './inputs/vary.ts';
import type { Search } from './search.ts';

/** Up to `count` inputs of the pool, each with the most features that neither the tests nor `chosen` have. */
export function variedInputs(
  { pool, target, domain }: Search,
  chosen: readonly RecordedInput[],
  count: number,
): RecordedInput[] {
  const featuresOf = ({ input, outcomes }: RecordedInput): Set<string> =>
    new Set([
      ...[...domain.traits.of(input)].filter((trait) => !trait.includes(' pair:')),
      ...input.flatMap((step, at) => {
        const result = resultClass(outcomes[at] ?? {}, step);
        const own = [`after ${input[at - 1]?.name}`, result, ...argumentFeatures(step)];
        return own.flatMap((feature) => [`${calleeOf(step)} ${feature}`, `${calleeOf(step)} ${feature} ${result}`]);
      }),
    ]);
  const seen = new Set([...target.tested, ...chosen].flatMap((each) => [...featuresOf(each)]));
  const candidates = pool.map((each) => ({ each, features: featuresOf(each), cost: 60 + sizeOf(each.input) }));
  const picked: RecordedInput[] = [];
  while (picked.length < count) {
    const scored = candidates.map((candidate) => ({
      ...candidate,
      score: candidate.features.difference(seen).size / candidate.cost,
    }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (!best?.score) break;
    picked.push(best.each);
    for (const feature of best.features) seen.add(feature);
  }
  return picked;
}

function argumentFeatures({ args }: Step): string[] {
  const numbers = args.filter(({ kind }) => kind === 'number').slice(0, 4);
  const ranks = numbers.map((term) => numbers.filter((other) => compareTerms(other, term) < 0).length);
  return [
    `order ${ranks}`,
    ...args.flatMap((term, at) => [
      ...termFeatures(term).map((feature) => `${at} ${feature}`),
      ...numbers.flatMap((number) => ('items' in term ? `${at} ${placeAmong(number, term.items)}` : [])),
    ]),
  ];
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
