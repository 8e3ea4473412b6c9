import type { Callable, Input } from '@exgen/languages';
import type { KnownInputs } from '../inputs/known.ts';
import { isProse } from '../inputs/texts.ts';
import type { SolutionFacts } from './solution.ts';
import type { StatementFacts, Subject } from './statement.ts';
import type { Symmetry } from './symmetries.ts';
import { splitTrait, type Trait, Traits } from './traits.ts';

const ORDER_TRAITS = ['unsorted', 'not-descending', 'repeated'];
const NUMBER_TRAITS = ['negative', 'not-positive', 'large', 'small'];
const ANY_NUMBERS = /\b(?:integers|numbers|ints|values)\b/i;

export interface Exercise {
  statement: StatementFacts;
  solution: SolutionFacts;
  callables: readonly Callable[];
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
  readonly #verdicts = new Map<Trait, 'treated' | 'excluded' | undefined>();
  readonly #traitsOf = new WeakMap<Input, Set<Trait>>();
  readonly #numbers = new Map<string, (value: number) => boolean>();
  #symmetries: readonly Symmetry[] = [];

  constructor(known: KnownInputs, exercise: Exercise) {
    this.#known = known;
    this.#exercise = exercise;
    this.traits = new Traits(known, exercise.solution.constants);
    this.allow(known.inputs.flatMap((input) => [...this.traits.of(input)]));
  }

  allow(traits: Iterable<Trait>): void {
    for (const trait of traits) this.#allowed.add(trait);
  }

  /** Those that hold on all known inputs. Call it before any input is judged. */
  useSymmetries(symmetries: readonly Symmetry[]): void {
    this.#symmetries = symmetries;
  }

  dropSymmetry(id: string): void {
    this.#symmetries = this.#symmetries.filter((symmetry) => symmetry.id !== id);
    this.#verdicts.clear();
  }

  /** The traits of an input that nothing allows. Undefined if the statement rules one out. */
  doubts(input: Input): Trait[] | undefined {
    const doubts: Trait[] = [];
    for (const trait of this.#traitsOf.getOrInsertComputed(input, () => this.traits.of(input))) {
      if (this.#allowed.has(trait)) continue;
      const verdict = this.#verdicts.getOrInsertComputed(trait, () => this.#judge(trait));
      if (verdict === 'excluded') return undefined;
      if (!verdict && !this.#areTreatedNumbers(trait, input)) doubts.push(trait);
    }
    return doubts;
  }

  #judge(trait: Trait): 'treated' | 'excluded' | undefined {
    const { statement, solution } = this.#exercise;
    const { path, name } = splitTrait(trait);
    const subject = this.#subjectAt(path);
    const isParameter = path.split('/').length === 2;
    // "Empty" speaks of the list, and not of the words in it.
    const stated = name === 'empty' && !isParameter ? undefined : statement.verdictOn(name, subject);
    if (stated) return stated;
    const texts = this.#known.textsAt(path);
    if (name.startsWith('pair:'))
      return texts.some((text) => /\p{L}{3}/u.test(text)) &&
        isProse(texts) &&
        statement.allowsPair(name.slice(5), subject)
        ? 'treated'
        : undefined;
    if (name === 'empty' && isParameter && solution.treatsEmpty(subject)) return 'treated';
    return this.#symmetries.some((symmetry) => this.#shows(symmetry, path, name)) ? 'treated' : undefined;
  }

  #shows({ kind, paths }: Symmetry, path: string, name: string): boolean {
    if (kind === 'reversed') return ORDER_TRAITS.includes(name) && path.startsWith(`${paths[0]}/`);
    if (kind === 'swapped') return paths.includes(path) && paths.some((other) => name === `above:${other}`);
    return (
      kind === 'shifted' &&
      paths.includes(path) &&
      NUMBER_TRAITS.includes(name) &&
      this.#exercise.statement.has(ANY_NUMBERS)
    );
  }

  /** Every number at the trait's path is within the known range, a stated one, or at a branch of the solution. */
  #areTreatedNumbers(trait: Trait, input: Input): boolean {
    const { path, name } = splitTrait(trait);
    if (!NUMBER_TRAITS.includes(name)) return false;
    const isTreated = this.#numbers.getOrInsertComputed(path, () => this.#numberJudge(path));
    return input
      .flatMap((step) => this.#known.positions(step))
      .every(({ path: own, term }) => own !== path || term.kind !== 'number' || isTreated(term.value));
  }

  #numberJudge(path: string): (value: number) => boolean {
    const { statement, solution } = this.#exercise;
    const subject = this.#subjectAt(path);
    const seen = this.#known.numbersAt(path);
    const ranges = statement.ranges.filter(
      ({ least, most, sentence }) =>
        statement.isAbout(sentence, subject) && seen.every((each) => least <= each && each <= most),
    );
    const branches = path.split('/').length === 2 && subject.parameterName ? solution.numbersTreated(subject) : [];
    // Of several ranges, it is not known which is this value's.
    const least = Math.min(
      ...seen,
      ...branches,
      ranges.length > 0 ? Math.max(...ranges.map((each) => each.least)) : Infinity,
    );
    const most = Math.max(
      ...seen,
      ...branches,
      ranges.length > 0 ? Math.min(...ranges.map((each) => each.most)) : -Infinity,
    );
    return (value) => least <= value && value <= most;
  }

  #subjectAt(path: string): Subject {
    const [callee = '', argument = ''] = path.split('/');
    const functionName = callee.slice(callee.lastIndexOf('.') + 1);
    const parameters = this.#exercise.callables.find(({ name }) => name === functionName)?.parameters ?? [];
    return { functionName, parameterName: /^\d+$/.test(argument) ? parameters[Number(argument)]?.name : argument };
  }
}
