import type { Callable, Input } from '@exgen/languages';
import { argumentPath, type KnownInputs } from '../inputs/known.ts';
import { isProse } from '../inputs/texts.ts';
import { measure } from '../inputs/vary.ts';
import { type Bounds, boundsAt } from './bounds.ts';
import type { SolutionFacts } from './solution.ts';
import type { StatementFacts, Subject } from './statement.ts';
import type { Symmetry } from './symmetries.ts';
import { splitTrait, type Trait, Traits } from './traits.ts';

const ORDER_TRAITS = ['unsorted', 'not-descending'];
const ORDER_WORDS = /sorted|ascending|descending|[nd][ec]creasing|binary|bisect|merge/i;
const DISTINCT_WORDS = /\b(?:are (?:all )?|all )(?:distinct|unique|different)\b|\bno duplicates\b/i;
/** Items that stand for things, or a result that says where one is. Equal items would then need a rule. */
const IDENTITY_WORDS =
  /\b(?:ind(?:ex|ices)\w*|positions?|permutation|missing|unique|rank\w*|ids?|nodes?|vert\w+|keys?|trees?)\b/i;
const TIME_NAMES = /time|^now$|^(?:minute|second|day|tick|t)$/i;
const NUMBER_TRAITS = ['negative', 'not-positive', 'large', 'small'];
const ANY_NUMBERS = /\b(?:integers|numbers|ints|values|any (?:type|value|iterable|item))\b/i;
const BOUND_NAMES = /^(?:lo|hi|min|max|start|end|stop|left|right|from|to|first|last|upper|begin)|^[kr]$/i;
const BOUND_WORDS =
  /\b[a-z]\w* ?(?:[≤≥<>]=?|\\[lg]eq?) ?[a-z]\w*\b|\bexceeds?\b|\b(?:range|interval|between [a-z])|\b(?:no|not|never) (?:larger|greater|more|less|smaller) than [a-z]/i;

export interface Exercise {
  statement: StatementFacts;
  solution: SolutionFacts;
  callables: readonly Callable[];
  /** Those that the student must write, and that no test calls. */
  uncalled: readonly Callable[];
}

/**
 * The inputs that a student must expect: those that have what all known inputs have in common, and those that the
 * statement or the solution plainly treats.
 */
export class Domain {
  readonly traits: Traits;
  readonly #known: KnownInputs;
  readonly #exercise: Exercise;
  readonly #allowed = new Set<Trait>();
  /** Allowed for what the solution does alone. */
  readonly #implied = new Set<Trait>();
  readonly #verdicts = new Map<Trait, 'treated' | 'excluded' | undefined>();
  readonly #traitsOf = new WeakMap<Input, Set<Trait>>();
  readonly #bounds = new Map<string, Bounds>();
  #symmetries: readonly Symmetry[] = [];

  constructor(known: KnownInputs, exercise: Exercise) {
    this.#known = known;
    this.#exercise = exercise;
    this.traits = new Traits(known, exercise.solution.constants, exercise.statement.allowsBothCases);
    for (const input of known.inputs) for (const trait of this.traits.of(input)) this.#allowed.add(trait);
  }

  /** For traits that the solution plainly treats. The statement may still rule one out. */
  imply(traits: Iterable<Trait>): void {
    for (const trait of traits) {
      const { path, name } = splitTrait(trait);
      // A search gives other results on an unsorted list too, without being written for one.
      if (!ORDER_TRAITS.includes(name) || !this.#speaksOfOrder(this.#subjectAt(path))) this.#implied.add(trait);
    }
  }

  useSymmetries(symmetries: readonly Symmetry[]): void {
    this.#symmetries = symmetries;
    this.#verdicts.clear();
  }

  /** It is fair by the tests and the statement, without what only the solution implies. */
  isStated(input: Input): boolean {
    return this.#unexplained(input)?.length === 0;
  }

  /** The traits of an input that nothing allows. Undefined if the statement rules one out. */
  doubts(input: Input): Trait[] | undefined {
    return this.#unexplained(input)?.filter((trait) => !this.#implied.has(trait));
  }

  /** A relation of a number to another argument that few inputs show, and that no name and no sentence speaks of. */
  mayBeChance(trait: Trait): boolean {
    const { path, name } = splitTrait(trait);
    const other = /^(?:above|not-in|not-key-of|below-item-of):(.*)/.exec(name)?.[1];
    const isPlain = (each: string): boolean =>
      !this.#known.hasManyValues(each) && this.#known.textsAt(each).length === 0;
    if (!other || !isPlain(path) || !isPlain(other)) return false;
    const isNamed = [path, other].some((each) => BOUND_NAMES.test(this.#subjectAt(each).parameterName ?? ''));
    return !name.startsWith('above:') || (!isNamed && !this.#exercise.statement.has(BOUND_WORDS));
  }

  /** The lists of plain numbers in which no known input has a number twice, though nothing speaks against it. */
  chanceDistinctness(): Trait[] {
    const isPlain = (path: string): boolean =>
      path.endsWith('/*') &&
      this.#known.numbersAt(path).length > 0 &&
      (this.#allowed.has(`${path} unsorted`) || this.#judge(`${path} unsorted`) === 'treated');
    const paths = this.#exercise.statement.has(IDENTITY_WORDS) ? [] : this.#known.paths().filter(isPlain);
    return paths
      .map((path): Trait => `${path} repeated`)
      .filter((trait) => !this.#allowed.has(trait) && !this.#judge(trait));
  }

  #unexplained(input: Input): Trait[] | undefined {
    if (this.#hasWrongLength(input)) return undefined;
    const doubts: Trait[] = [];
    for (const trait of this.#traitsOf.getOrInsertComputed(input, () => this.traits.of(input))) {
      if (this.#allowed.has(trait)) continue;
      const verdict = this.#verdicts.getOrInsertComputed(trait, () => this.#judge(trait));
      if (verdict === 'excluded') return undefined;
      if (this.#areTreatedNumbers(trait, input)) continue;
      if (this.#isRuledOut(trait, input)) return undefined;
      if (!verdict) doubts.push(trait);
    }
    return doubts;
  }

  #judge(trait: Trait): 'treated' | 'excluded' | undefined {
    const { statement } = this.#exercise;
    const { path, name } = splitTrait(trait);
    const subject = this.#subjectAt(path);
    const isParameter = path.split('/').length === 2;
    // "Empty" speaks of the list, and not of the words in it.
    const stated = name === 'empty' && !isParameter ? undefined : statement.verdictOn(name, subject);
    if (name === 'long' && Number.isFinite(this.#boundsAt(path).mostLength)) return 'treated';
    if (name === 'zero') return stated ?? 'treated';
    if (name === 'new-form') return statement.promisesValidInput ? 'excluded' : 'treated';
    if (name === 'goes-back') return TIME_NAMES.test(subject.parameterName ?? '') ? 'excluded' : 'treated';
    if (name.startsWith('below-word-of:')) return statement.verdictOn('below-word-of', subject);
    if (name === 'passed-twice') return statement.has(DISTINCT_WORDS) ? 'excluded' : 'treated';
    if (/^pair:(?:\^-|-0)$/.test(name) && statement.verdictOn('negative', subject) === 'treated') return 'treated';
    if (stated) return stated;
    const texts = this.#known.textsAt(path);
    if (name === 'repeated' && statement.settlesTies && texts.length === 0 && !path.endsWith('/0')) return 'treated';
    if (name.startsWith('pair:') && statement.allowsAnyText(subject)) return 'treated';
    // The signs of a map or a pattern stand in any order.
    const signs = new Set(`^$${texts.join('')}`);
    if (name.startsWith('pair:') && texts.every((text) => /^[^\p{L}\d ]*$/u.test(text)))
      return [...name.slice(5)].every((sign) => signs.has(sign)) ? 'treated' : undefined;
    if (name.startsWith('pair:'))
      return texts.some((text) => /\p{L}{3}/u.test(text)) &&
        isProse(texts) &&
        statement.allowsPair(name.slice(5), subject)
        ? 'treated'
        : undefined;
    if (ORDER_TRAITS.includes(name) && this.#known.neighboursAt(path) < 2 && !this.#speaksOfOrder(subject))
      return 'treated';
    if (name === 'empty' && isParameter && this.#exercise.solution.treatsEmpty(subject)) return 'treated';
    return this.#symmetries.some((symmetry) => this.#shows(symmetry, path, name)) ? 'treated' : undefined;
  }

  #shows({ kind, paths }: Symmetry, path: string, name: string): boolean {
    const isItem = path.startsWith(`${paths[0]}/`);
    if (kind === 'reordered') return isItem && (ORDER_TRAITS.includes(name) || name === 'repeated');
    if (kind === 'permuted')
      return isItem && ORDER_TRAITS.includes(name) && !this.#speaksOfOrder(this.#subjectAt(path));
    if (kind === 'swapped') return paths.includes(path) && paths.some((other) => name === `above:${other}`);
    return (
      kind === 'shifted' &&
      paths.includes(path) &&
      NUMBER_TRAITS.includes(name) &&
      this.#exercise.statement.has(ANY_NUMBERS)
    );
  }

  #speaksOfOrder({ functionName, parameterName }: Subject): boolean {
    return this.#exercise.statement.has(ORDER_WORDS) || ORDER_WORDS.test(`${functionName} ${parameterName}`);
  }

  #areTreatedNumbers(trait: Trait, input: Input): boolean {
    const { path, name } = splitTrait(trait);
    return NUMBER_TRAITS.includes(name) && this.#numbersAt(path, input).every(this.#boundsAt(path).isTreated);
  }

  #isRuledOut(trait: Trait, input: Input): boolean {
    const { path, name } = splitTrait(trait);
    return NUMBER_TRAITS.includes(name) && this.#numbersAt(path, input).some(this.#boundsAt(path).isRuledOut);
  }

  #hasWrongLength(input: Input): boolean {
    return input.some((step) =>
      step.args.some((term, at) => {
        if (term.kind !== 'list' && term.kind !== 'text') return false;
        const { leastLength, mostLength } = this.#boundsAt(argumentPath(step, at));
        const length = measure(term) as number;
        return length > mostLength || (term.kind === 'list' && length < leastLength);
      }),
    );
  }

  #numbersAt(path: string, input: Input): number[] {
    return input
      .flatMap((step) => this.#known.positions(step))
      .flatMap(({ path: own, term }) => (own === path && term.kind === 'number' ? term.value : []));
  }

  #boundsAt(path: string): Bounds {
    return this.#bounds.getOrInsertComputed(path, () =>
      boundsAt(path, this.#subjectAt(path), this.#known, this.#exercise),
    );
  }

  #subjectAt(path: string): Subject {
    const [callee = '', argument = ''] = path.split('/');
    const functionName = callee.slice(callee.lastIndexOf('.') + 1);
    const parameters = this.#exercise.callables.find(({ name }) => name === functionName)?.parameters ?? [];
    return { functionName, parameterName: /^\d+$/.test(argument) ? parameters[Number(argument)]?.name : argument };
  }
}
