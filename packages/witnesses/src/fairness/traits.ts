import { allTerms, type Input, type Step, type Term } from '@exgen/languages';
import { areCommands, formOfCommand } from '../inputs/commands.ts';
import { areDates, datesIn } from '../inputs/dates.ts';
import { hasKey, isClosed, leavesOf } from '../inputs/graphs.ts';
import { argumentPath, distinct, type KnownInputs } from '../inputs/known.ts';
import type { Constants } from '../inputs/material.ts';
import { isProse } from '../inputs/texts.ts';
import { haveTimes, withoutTimes } from '../inputs/times.ts';
import { compareTerms, measure } from '../inputs/vary.ts';
import { holdsWords } from '../inputs/words.ts';
import { addsUpToOne, expressionTraits, isBalanced, namesOf, OPERATOR, variantOf, widthsOf } from './shapes.ts';

/**
 * A way in which an input is special, at a path: `.mean/0 empty`. An input may be unfair if it has a trait that no known
 * input has.
 */
export type Trait = `${string} ${string}`;

/** With few known values, a number may still be as large as this. */
const SMALL_NUMBER = 9;
/** Any month, hour or day may be as large. */
const SMALL_IN_TEXT = 12;
const SHORT_TEXT = 12;
const BRACKETS = [/[()]/g, /[[\]]/g, /[{}]/g];

export function splitTrait(trait: Trait): { path: string; name: string } {
  const at = trait.indexOf(' ', trait.lastIndexOf('/', trait.indexOf(' ')));
  return { path: trait.slice(0, at), name: trait.slice(at + 1) };
}

/** Finds the traits of inputs. What counts as a large number or an unusual length depends on the known ones. */
export class Traits {
  readonly #known: KnownInputs;
  readonly #constants: Constants;
  readonly #ignoresCase: boolean;
  readonly #finders = new Map<string, (term: Term) => string[]>();

  constructor(known: KnownInputs, constants: Constants, ignoresCase: boolean) {
    this.#ignoresCase = ignoresCase;
    this.#known = known;
    this.#constants = constants;
  }

  of(input: Input): Set<Trait> {
    const ofSteps = input.flatMap((step) => [...this.#ofValues(step), ...this.#ofRelations(step)]);
    return new Set([...ofSteps, ...passedTwice(input), ...goesBack(input)]);
  }

  #ofValues(step: Step): Trait[] {
    return this.#known.positions(step).flatMap(({ path, term }) => {
      const names = this.#finders.getOrInsertComputed(path, () => this.#finderFor(path))(term);
      const columns = this.#known.isRecord(path) ? [] : this.#columns(path, term);
      return [
        ...names.map((name): Trait => `${path} ${name}`),
        ...(this.#known.isRecord(path) ? this.#ofFields(path, term) : []),
        ...columns.flatMap(([inner, items]) => orderTraits(items).map((name): Trait => `${inner} ${name}`)),
      ];
    });
  }

  /** Between the numbers of a record, such as the start and the end of an interval. */
  #ofFields(path: string, record: Term): Trait[] {
    const fields = this.#known
      .parts(path, record)
      .flatMap(([inner, part]) => (part.kind === 'number' ? { inner, value: part.value } : []));
    return fields.flatMap((a) =>
      fields.flatMap((b): Trait[] => (a !== b && a.value >= b.value ? [`${a.inner} not-below:${b.inner}`] : [])),
    );
  }

  /** The items of a collection and, if they are records, each of their fields. */
  #columns(path: string, term: Term): [string, Term[]][] {
    const items = this.#known.parts(path, term);
    const fields = items.flatMap(([inner, item]) =>
      this.#known.isRecord(inner) ? this.#known.parts(inner, item) : [],
    );
    const isOrdered = term.kind !== 'set' && term.kind !== 'map';
    const byPath = Map.groupBy([...items, ...fields], ([inner]) => inner);
    return isOrdered ? [...byPath].map(([inner, parts]) => [inner, parts.map(([, part]) => part)]) : [];
  }

  #finderFor(path: string): (term: Term) => string[] {
    const known = this.#known;
    const [ofNumber, ofText] = [this.#numberFinder(path), this.#textFinder(path)];
    const sized = known.valuesAt(path).filter(({ kind }) => kind !== 'number');
    const lengths = new Set(sized.map(measure));
    const hasFixedLength = sized.length >= 3 && lengths.size === 1;
    const items = known.textsAt(`${path}/*`);
    const areRows = items.length > 0 && items.every(({ length }) => length > 1) && !holdsWords(`${path}/*`, known);
    const isExpression = items.some((text) => /^\d+$/.test(text)) && items.some((text) => OPERATOR.test(text));
    const hasVariants = sized.length > 0 && sized.every(variantOf);
    const areShares = sized.length > 0 && sized.every(addsUpToOne);
    return (term) => {
      if (hasVariants) return [`variant:${variantOf(term)}`];
      if (term.kind === 'number') return ofNumber(term.value);
      const length = measure(term);
      const rows =
        'items' in term ? term.items.filter(({ kind }) => kind === 'list' || kind === 'text').map(measure) : [];
      const isGrid =
        rows.length > 1 && (allTerms(term)[1]?.kind === 'list' || areRows || known.hasManyValues(`${path}/*`));
      if (isExpression && 'items' in term && length !== 0) return expressionTraits(term.items);
      return namesOf({
        empty: length === 0,
        resized: hasFixedLength && !lengths.has(length),
        'other-sum': areShares && !addsUpToOne(term),
        dangling: term.kind === 'map' && !isClosed(term),
        mixed: new Set(leavesOf(term).map(({ kind }) => kind)).size > 1,
        ragged: isGrid && new Set(rows).size > 1,
        'not-square': isGrid && rows[0] !== length,
      }).concat(term.kind === 'text' && term.value ? ofText(term.value) : []);
    };
  }

  #numberFinder(path: string): (value: number) => string[] {
    const numbers = this.#known.numbersAt(path);
    const isRich = this.#known.hasManyValues(path);
    const most = Math.max(...numbers, isRich || areBits(numbers, path) ? -Infinity : SMALL_NUMBER);
    const least = Math.min(...numbers, isRich && !path.includes('*') ? Infinity : 1);
    return (value) =>
      namesOf({
        negative: value < 0,
        'not-positive': value <= 0,
        zero: value === 0,
        large: value > most,
        small: value < least && (value > 0 || least < 0),
      });
  }

  #textFinder(path: string): (text: string) => string[] {
    const texts = this.#known.textsAt(path);
    if (areDates(texts)) return (text) => namesOf({ 'no-date': !areDates([text]) });
    const hasDates = texts.length > 0 && texts.every((text) => datesIn(text).length > 0);
    // Such as 07:45, whose fields keep their width.
    const [shape, ...otherShapes] = new Set(texts.map(shapeOf));
    const isPadded = otherShapes.length === 0 && texts.some((text) => /\b0\d+\W\d|\d\W0\d|\d\d:\d\d/.test(text));
    const isListed = texts.length > 0 && texts.every((text) => this.#constants.texts.includes(text));
    const isCommand = areCommands(texts, this.#constants.texts);
    const alphabet = new Set(texts.join(''));
    const [hasWords, isRich] = [isProse(texts), texts.join('').length > 60];
    const kindOf = (char: string): string => {
      if (/\d/.test(char)) return '0';
      const isAnyLetter = /[a-z]/i.test(char) && (hasWords || (!isRich && alphabet.has(char)));
      return isAnyLetter ? (char < 'a' ? 'A' : 'a') : char === ' ' ? '␣' : char;
    };
    const symbols = symbolsOf(texts, this.#constants);
    const hasTimes = haveTimes(texts);
    const plainNumbers = (text: string): number[] => numbersIn(hasTimes ? withoutTimes(text, texts) : text);
    const fields = texts.map(plainNumbers);
    const longest = Math.max(SHORT_TEXT, ...texts.map(({ length }) => length + 1));
    // In the case that the known texts prefer.
    const isLower = /[a-z]/.test(texts.join(''));
    const fold = (text: string): string => (isLower ? text.toLowerCase() : text.toUpperCase());
    return (given) => {
      const text = this.#ignoresCase && !isCommand ? fold(given) : given;
      const kinds = ['^', ...[...text].map(kindOf), '$'];
      const isLarge = (value: number, at: number): boolean =>
        !fields.some((each) => (each[at] ?? each.at(-1) ?? 0) >= value);
      return namesOf({
        unlisted: isListed && !this.#constants.texts.includes(text),
        long: text.length > longest,
        'other-letter': !!symbols && lettersOf([text]).difference(symbols).size > 0,
        blank: hasWords && text.trim() === '',
        'no-date': hasDates && datesIn(text).length === 0,
        'other-shape': isPadded && shapeOf(text) !== shape,
        // A piece of a Roman numeral is one too, and so is a date with other digits.
        'new-form':
          !this.#constants.texts.includes(text) &&
          !texts.some((each) => withoutDigits(each).includes(withoutDigits(text))),
        unbalanced: BRACKETS.some((pair) => !isBalanced(text.match(pair) ?? [])),
        'large-number': plainNumbers(text).some((value, at) => value > SMALL_IN_TEXT && isLarge(value, at)),
        'zero-number': plainNumbers(text).includes(0),
      }).concat(
        isCommand
          ? `form:${formOfCommand(text, this.#constants.texts)}`
          : isListed
            ? []
            : kinds.slice(1).map((kind, at) => `pair:${kinds[at]}${kind}`),
      );
    };
  }

  /** Between the arguments: a bound and its partner, an index or a count and its list, an item and its list. */
  #ofRelations(step: Step): Trait[] {
    const args = step.args.map((term, at) => ({ term, path: argumentPath(step, at), size: measure(term) ?? NaN }));
    return args.flatMap((a) =>
      args.flatMap((b) => {
        const [isNumber, isCollection] = [b.term.kind === 'number', 'items' in b.term || b.term.kind === 'map'];
        if (a === b || Number.isNaN(b.size)) return [];
        const inside = allTerms(b.term).slice(1);
        const same = inside.filter(({ kind }) => kind === a.term.kind);
        const isScalar = a.term.kind === 'number' || a.term.kind === 'text';
        const names = namesOf({
          above: a.term.kind === 'number' && a.size > b.size,
          'not-length-of': a.term.kind !== 'text' || b.term.kind === 'text' ? !isNumber && a.size !== b.size : false,
          'not-width-of': a.term.kind === 'number' && widthsOf(b.term).some((width) => width !== a.size),
          'not-key-of': isScalar && b.term.kind === 'map' && b.size > 0 && !hasKey(b.term, a.term),
          'not-in':
            isScalar && isCollection && same.length > 0 && !same.some((each) => compareTerms(each, a.term) === 0),
          'below-word-of':
            a.term.kind === 'number' &&
            b.term.kind === 'text' &&
            b.term.value.split(/\s/).some(({ length }) => length > a.size),
          'below-item-of': a.term.kind === 'number' && same.some((each) => (measure(each) as number) > a.size),
        });
        return names.map((name): Trait => `${a.path} ${name}:${b.path}`);
      }),
    );
  }
}

/** The nodes of a tree are made by a call each. */
function passedTwice(input: Input): Trait[] {
  const made = input.flatMap((step) =>
    step.kind === 'new' && step.args[0] ? { path: argumentPath(step, 0), term: step.args[0] } : [],
  );
  return [...Map.groupBy(made, ({ path }) => path)].flatMap(([path, own]): Trait[] =>
    distinct(own).length < own.length ? [`${path} passed-twice`] : [],
  );
}

/** A number that one call after another is given is smaller than before. */
function goesBack(input: Input): Trait[] {
  const passed = input.flatMap((step) =>
    step.args.flatMap((term, at) => (term.kind === 'number' ? { path: argumentPath(step, at), term } : [])),
  );
  return [...Map.groupBy(passed, ({ path }) => path)].flatMap(([path, own]): Trait[] =>
    orderTraits(own.map(({ term }) => term)).includes('unsorted') ? [`${path} goes-back`] : [],
  );
}

function orderTraits(items: readonly Term[]): string[] {
  const steps = items.slice(1).map((item, at) => compareTerms(items[at] as Term, item));
  return namesOf({
    repeated: distinct(items).length < items.length,
    unsorted: steps.some((step) => step > 0),
    'not-descending': steps.some((step) => step < 0),
  });
}

/** As in a grid or a binary number. */
export function areBits(numbers: readonly number[], path: string): boolean {
  return path.includes('*') && numbers.length === 2 && numbers.includes(0) && numbers.includes(1);
}

/** The letters that are allowed, if the solution names those of the known texts one by one, as it does moves or grades. */
function symbolsOf(texts: readonly string[], constants: Constants): Set<string> | undefined {
  const [seen, named] = [lettersOf(texts), lettersOf(constants.texts.filter(({ length }) => length === 1))];
  // The last one may be left to an `else`.
  return seen.size > 2 && seen.difference(named).size <= 1 ? seen.union(named) : undefined;
}

function lettersOf(texts: readonly string[]): Set<string> {
  return new Set(texts.join('').match(/\p{L}/gu));
}

function shapeOf(text: string): string {
  return text.replace(/\d/g, '0').replace(/\p{L}+/gu, 'a');
}

function withoutDigits(text: string): string {
  return text.replace(/\d+/g, '0');
}

function numbersIn(text: string): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}
