import type { Input, Term } from '@exgen/languages';
import type { KnownInputs } from './known.ts';
import { sizeOf, smallestFirst } from './size.ts';
import { elementsOf, withElements, withoutStep } from './vary.ts';
import { holdsWords } from './words.ts';

/** The inputs that are one step simpler, smallest first. */
export function simplerInputs(input: Input, known: KnownInputs): Input[] {
  const fewerSteps = input.flatMap((_, at) => [withoutStep(input, at) ?? input]);
  const simplerValues = input.flatMap((step, at) =>
    known
      .positions(step)
      .flatMap(({ term, path, replace }) =>
        (known.isRecord(path) || holdsWords(path, known) ? [] : simplerTerms(term)).map((simpler) =>
          input.with(at, replace(simpler)),
        ),
      ),
  );
  const size = sizeOf(input);
  return smallestFirst(
    [...fewerSteps, ...simplerValues].filter((each) => sizeOf(each) < size),
    (each) => each,
  );
}

function simplerTerms(term: Term): Term[] {
  if (term.kind === 'number')
    return [1, 2, Math.trunc(term.value / 10), Math.trunc(term.value)].map((value) => ({ ...term, value: value + 0 }));
  if (term.kind !== 'text') return shorter(elementsOf(term)).map((elements) => withElements(term, elements));
  const [words, characters] = [term.value.split(' '), term.isCharacter ? [] : [...term.value]];
  const texts = [...shorter(words).map((each) => each.join(' ')), ...shorter(characters).map((each) => each.join(''))];
  return texts.map((value) => ({ ...term, value }));
}

function shorter<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [];
  const half = items.length >> 1;
  const withoutOne =
    items.length > 12 ? [items.slice(1), items.slice(0, -1)] : items.map((_, at) => items.toSpliced(at, 1));
  return [items.slice(0, half), items.slice(half), ...withoutOne];
}
