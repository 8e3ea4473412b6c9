import { allTerms, type Input, type Outcome, type RecordedInput, type Term } from '@exgen/languages';
import { calleeOf } from '../inputs/known.ts';
import { compareTerms, elementsOf } from '../inputs/vary.ts';
import type { Exercise } from './domain.ts';

/** A statement leaves the order of a result free, and not only that of an input. */
export const ANY_ORDER =
  /(?<!\b(?:gets|given|takes|receives|input|(?<=` )(?:is|are) an? (?:list|array) of)\b(?:(?!return|print|output|result)[^.\n]){0,200})\b(?:any|no particular) order\b|\border\b[^.\n]{0,60}\b(?:does(?: not|n['’]t) matter|is not important)/i;
const UNORDERED_ASSERTION =
  /\bsorted\(|\b(?:set|Set|Counter)(?:<\w*>)?\(|CountEqual|InAnyOrder|containsOnly|SameElements|arrayContaining|\.(?:sort|toSorted)\(/;
const APPROXIMATE_ASSERTION =
  /approx|AlmostEqual|isclose|allclose|CloseTo|\babs\(|\bround\(|\bdelta\b|\b(?:within|offset)\(|, (?:0\.0*[15]|1e-\d+|[A-Z_]{3,})\);/i;
const CAPTURE = /capsys|capfd|stdout|builtins\.print|console|setOut/;
const ACCIDENT = /\b(?:NaN|nan|undefined|Infinity|inf)\b|\[object /;

/** What a test may pin of a result, as far as the existing tests and the statement show it. */
export class ResultRules {
  readonly ignoresOrder: boolean;
  /** The tests compare floats with a tolerance of their own, which is not known. */
  readonly isApproximate: boolean;
  readonly comparesPrinted: boolean;
  /** The functions whose results the tests leave free. */
  readonly free = new Set<string>();
  readonly #exercise: Exercise;
  readonly #knownErrors: ReadonlySet<string | undefined>;
  readonly #giveValues: ReadonlySet<string>;
  readonly #unstatedMessages: readonly string[];
  readonly #knowsAccidents: boolean;

  constructor(known: readonly RecordedInput[], exercise: Exercise, testsText: string) {
    const { statement, solution } = exercise;
    const steps = known.flatMap(({ input, outcomes }) => input.map((step, at) => ({ step, ...outcomes[at] })));
    const shown = known.flatMap(({ outcomes }) => textsOf(outcomes)).join('\n');
    this.#exercise = exercise;
    this.ignoresOrder = statement.has(ANY_ORDER) || UNORDERED_ASSERTION.test(testsText);
    this.isApproximate = APPROXIMATE_ASSERTION.test(testsText);
    this.comparesPrinted = CAPTURE.test(testsText);
    this.#knownErrors = new Set(steps.map(({ error }) => error?.types[0]));
    this.#giveValues = new Set(
      steps.flatMap(({ step, value }) => (value && value.kind !== 'none' ? calleeOf(step) : [])),
    );
    const { told = [], untold = [] } = Object.groupBy(solution.messages(), (text) =>
      statement.has(text) || shown.includes(text) ? 'told' : 'untold',
    );
    this.#unstatedMessages = untold.filter(
      (text) => !told.some((other) => withoutValues(other) === withoutValues(text)),
    );
    this.#knowsAccidents = ACCIDENT.test(shown);
  }

  /** The solution means what it did, and the student could know of it. */
  isFair(outcomes: readonly Outcome[]): boolean {
    const { speaksOfErrors } = this.#exercise.statement;
    const texts = textsOf(outcomes);
    return (
      outcomes.every(
        ({ error }) => !error || (error.isRaised && (speaksOfErrors || this.#knownErrors.has(error.types[0]))),
      ) &&
      !texts.some((text) => this.#unstatedMessages.some((message) => text.includes(message))) &&
      (this.#knowsAccidents || !texts.some((text) => ACCIDENT.test(text)))
    );
  }

  /** Not an error of which only the tests and the solution know. */
  isStated(outcomes: readonly Outcome[]): boolean {
    return this.#exercise.statement.speaksOfErrors || outcomes.every(({ error }) => !error);
  }

  /** The class of an error, if the student is told of it. */
  namedError({ error }: Outcome): string | undefined {
    const [type = ''] = error?.types ?? [];
    return type && (this.#knownErrors.has(type) || this.#exercise.statement.has(type)) ? type : undefined;
  }

  /** Whether a test may check what this step returns. */
  pinsValue(step: Input[number], { value }: Outcome): boolean {
    if (!value || this.free.has(calleeOf(step))) return false;
    if (value.kind === 'none') return this.#giveValues.has(calleeOf(step));
    return allTerms(value).every(({ kind }) => kind !== 'object' && kind !== 'opaque');
  }

  /** The first step at which a test could tell the two apart. */
  firstDifference(input: Input, expected: readonly Outcome[], got: readonly Outcome[]): number | undefined {
    const at = input.findIndex((step, index) => this.#differs(step, expected[index] ?? {}, got[index] ?? {}));
    return at < 0 ? undefined : at;
  }

  #differs(step: Input[number], expected: Outcome, got: Outcome): boolean {
    const named = this.namedError(expected);
    if (expected.error) return !got.error || (!!named && !got.error.types.includes(named));
    if (got.error) return true;
    if (this.pinsValue(step, expected)) return !this.isSame(expected.value as Term, got.value);
    if (expected.value?.kind !== 'none' || this.free.has(calleeOf(step))) return false;
    const words = ({ printed = '' }: Outcome): string => printed.trim().replace(/\s+/g, ' ');
    if (this.comparesPrinted && words(expected) !== words(got)) return true;
    return !!expected.changed?.some((term, at) => !this.isSame(term, (got.changed ?? step.args)[at]));
  }

  isSame(expected: Term, got: Term | undefined): boolean {
    if (!got || expected.kind === 'opaque' || expected.kind === 'object') return !!got;
    if (expected.kind === 'number' && got.kind === 'number') {
      const share = expected.isFloat || got.isFloat ? (this.isApproximate ? 0.01 : 1e-7) : 0;
      return Math.abs(expected.value - got.value) <= share * Math.max(1, Math.abs(expected.value));
    }
    if (!('items' in expected) && expected.kind !== 'map')
      return expected.kind === got.kind && (expected.kind === 'none' || compareTerms(expected, got) === 0);
    if (!('items' in got) && got.kind !== 'map') return false;
    const isOrdered = expected.kind === 'tuple' || (expected.kind === 'list' && !this.ignoresOrder);
    const [ours = [], theirs = []] = [expected, got].map((term) =>
      isOrdered ? elementsOf(term) : elementsOf(term).toSorted(([a], [b]) => compareTerms(a as Term, b as Term)),
    );
    return (
      ours.length === theirs.length &&
      ours.every((parts, at) => parts.every((part, side) => this.isSame(part, theirs[at]?.[side])))
    );
  }
}

/** "Grade B" follows from "Grade A", and "Level 3" from "Level 1". */
function withoutValues(message: string): string {
  return message.replace(/\b(?:[A-Z]|\d+)\b/g, '0');
}

function textsOf(outcomes: readonly Outcome[]): string[] {
  const terms = outcomes.flatMap(({ value }) => (value ? allTerms(value) : []));
  const texts = terms.flatMap((term) =>
    term.kind === 'text' ? term.value : term.kind === 'constant' ? term.code : [],
  );
  const absent = terms.flatMap((term) =>
    term.kind === 'none' && term.type === 'undefined' && terms.length > outcomes.length ? term.type : [],
  );
  return [...texts, ...absent, ...outcomes.flatMap(({ printed }) => printed ?? [])];
}
