// Small changes stay near the known inputs, and some mistakes show only on a longer one in which values meet again.
import { type Input, objectsUsed, type Step, type Term } from '@exgen/languages';
import { areCommands, drawCommand } from './commands.ts';
import { areDates, varyDate } from './dates.ts';
import { closed, isClosed, leavesOf } from './graphs.ts';
import { argumentPath } from './known.ts';
import type { Material } from './material.ts';
import { isProse } from './texts.ts';
import { drawTimes, haveTimes } from './times.ts';
import { compareTerms, elementsFor, elementsOf, withElements } from './vary.ts';
import { holdsWords, WORDS, wordsAt } from './words.ts';

/** An input of the same shape, with new lengths, and new values from few. Calls on an object are drawn anew too. */
export function redraw(input: Input, material: Material): Input {
  const drawing = new Drawing(material);
  // A few calls fill a capacity only if it stays as small as the tests have it.
  const isKept = ({ kind }: Step): boolean => kind === 'new' && input.at(-1)?.receiver !== undefined;
  return redrawCalls(input, material).map((step) =>
    isKept(step) ? step : { ...step, args: step.args.map((term, at) => drawing.draw(term, argumentPath(step, at))) },
  );
}

function redrawCalls(input: Input, { known, random }: Material): Input {
  const last = input.at(-1) as Step;
  const { receiver, owner } = last;
  if (receiver === undefined || objectsUsed(last).length > 1) return input;
  const calls = known.inputs
    .flat()
    .filter((step) => step.kind === 'call' && step.owner === owner && step.receiver !== undefined)
    .filter((step) => objectsUsed(step).length === 1);
  const byName = [...Map.groupBy(calls, ({ name }) => name).values()];
  // What is done twice in a row is undone twice, and fills what one call does not.
  const runs = Array.from({ length: random.integer(4, 7) }, () => {
    const step = random.pick(random.pick(byName) ?? []);
    return step ? Array<Step>(step.name === last.name ? 1 : random.integer(1, 2)).fill({ ...step, receiver }) : [];
  });
  return [...input.slice(0, receiver + 1), ...runs.flat(), last];
}

/** The choices that all parts of one input share. */
class Drawing {
  readonly #material: Material;
  readonly #lengths = new Map<string, number>();
  readonly #stocks = new Map<string, string[]>();
  readonly #isEven: boolean;
  readonly #keepsOrder: boolean;
  readonly #window: 'narrow' | 'wide' | 'signed';

  constructor(material: Material) {
    const { random } = material;
    this.#material = material;
    this.#isEven = random.integer(0, 1) === 0;
    this.#keepsOrder = random.integer(0, 1) === 0;
    this.#window = random.pick(['narrow', 'wide', 'wide', 'signed'] as const) ?? 'wide';
  }

  draw(term: Term, path: string): Term {
    const { known, random } = this.#material;
    if (term.kind === 'number')
      return { ...term, value: this.#number(path, term.isFloat || !Number.isInteger(term.value)) };
    if (term.kind === 'text') return { ...term, value: this.#text(term.value, path, term.isCharacter) };
    if (term.kind === 'bool') return { ...term, value: random.integer(0, 1) === 0 };
    if (term.kind === 'constant') return random.pick(known.valuesAt(path)) ?? term;
    if (!('items' in term) && term.kind !== 'map') return term;
    // One test may name its nodes by letters, and another by numbers.
    const kinds = new Set(leavesOf(term).map(({ kind }) => kind));
    const isAlike = (each: Term): boolean => kinds.size === 0 || leavesOf(each).every(({ kind }) => kinds.has(kind));
    const stock = elementsFor(term, known.valuesAt(path).filter(isAlike));
    const isRecord = known.isRecord(path);
    if (stock.length === 0 || stock.flat().some(({ kind }) => kind === 'object')) return term;
    const models = isRecord ? elementsOf(term) : this.#several(stock, path);
    const elements = models.map((model, at) =>
      model.map((part, side) => {
        const isKey = term.kind === 'map' && side === 0;
        if (!isRecord) return this.draw(part, `${path}/${isKey ? 'key' : '*'}`);
        return isKey ? part : this.draw(part, known.parts(path, term)[at]?.[0] ?? path);
      }),
    );
    const byFirst = ([a]: Term[], [b]: Term[]): number => compareTerms(a as Term, b as Term);
    const wasSorted = Bun.deepEquals(elementsOf(term), elementsOf(term).toSorted(byFirst));
    const isUniform = elements.every(([part]) => part?.kind === elements[0]?.[0]?.kind);
    const staysSorted = wasSorted && isUniform && (isRecord ? term.kind !== 'map' : this.#keepsOrder);
    const drawn = withElements(term, staysSorted ? elements.toSorted(byFirst) : elements);
    return known.valuesAt(path).every(isClosed) ? closed(drawn, random) : drawn;
  }

  #several<T>(stock: readonly T[], path: string): T[] {
    const { random } = this.#material;
    const length = (): number => (path.includes('*') ? random.integer(1, 4) : random.integer(3, 7));
    const count = this.#isEven ? this.#lengths.getOrInsertComputed(path, length) : length();
    return Array.from({ length: count }, () => random.pick(stock) as T);
  }

  #number(path: string, isFloat = false): number {
    const { known, random } = this.#material;
    const seen = known.numbersAt(path);
    const unit = isFloat ? 0.25 : 1;
    const [least, most] = [Math.min(1, ...seen), Math.min(2 ** 31 - 1, Math.max(9, ...seen))];
    const isItem = path.includes('*');
    if (this.#window === 'signed' && (isItem || random.integer(0, 1)))
      return random.integer(-6 / unit, 9 / unit) * unit;
    if (this.#window === 'narrow') return random.integer(1, isItem ? 4 : 9);
    return random.integer(Math.ceil(Math.max(-(2 ** 31), least) / unit), Math.floor(most / unit)) * unit;
  }

  #text(text: string, path: string, isCharacter = false): string {
    const { known, random } = this.#material;
    const seen = known.textsAt(path);
    if (areDates(seen)) return random.pick(Object.values(varyDate(seen, this.#material)).flat()) ?? text;
    if (haveTimes(seen)) return drawTimes(text, seen, random);
    if (areCommands(seen, this.#material.constants.texts)) return drawCommand(seen, this.#material);
    if (isProse(seen) && holdsWords(path, known)) {
      const words = wordsAt(path, known);
      const few = (): string[] =>
        [...new Set([...random.shuffle(words.known), ...random.shuffle(words.fresh)])].slice(0, random.integer(3, 4));
      return random.pick(this.#stocks.getOrInsertComputed(`${words.known.toSorted()}`, few)) ?? text;
    }
    if (isCharacter || seen.every(({ length }) => length < 2)) return random.pick(seen) ?? text;
    const separator = seen.some((each) => each.includes(' ')) ? ' ' : '';
    const own = [...new Set(seen.flatMap((each) => each.split(separator)))];
    const isSentence = !!separator && isProse(seen) && own.some((word) => /^\p{Ll}{3}/u.test(word));
    // The first of these words are parts of one another.
    const pieces = (): string[] => random.shuffle(isSentence && random.integer(0, 1) ? WORDS.slice(0, 7) : own);
    const stock = this.#stocks.getOrInsertComputed(path, () => pieces().slice(0, random.integer(2, 6)));
    return stock.length > 0 && random.integer(0, 3)
      ? this.#several(stock, path).join(separator)
      : (random.pick(seen) ?? text);
  }
}
