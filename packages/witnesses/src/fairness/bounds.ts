import type { KnownInputs } from '../inputs/known.ts';
import { measure } from '../inputs/vary.ts';
import type { Range } from './ranges.ts';
import type { SolutionFacts } from './solution.ts';
import type { StatementFacts, Subject } from './statement.ts';
import { areBits } from './traits.ts';

/** Beyond these a stated limit is there for speed, and a slower program is not a wrong one. An item seldom costs time. */
export const LARGEST_STATED = { parameter: 1000, item: 1_000_000 };
const FIVE_DIGITS = 99_999;
/** Enough for a formula to pass its largest constant twice, as a stay of days does a daily rate. */
const BEYOND_CONSTANTS = 3;

/** How large the number at a path, or the list there, may be. */
export interface Bounds {
  /** Within the known values, a stated range, or at a branch of the solution. */
  isTreated(value: number): boolean;
  /** Outside every stated range that could be its own. */
  isRuledOut(value: number): boolean;
  leastLength: number;
  mostLength: number;
}

export function boundsAt(
  path: string,
  subject: Subject,
  known: KnownInputs,
  { statement, solution }: { statement: StatementFacts; solution: SolutionFacts },
): Bounds {
  const holding = (values: readonly number[]): Range[] =>
    statement.rangesOf(subject).filter(({ least, most }) => values.every((each) => least <= each && each <= most));
  const seen = known.numbersAt(path);
  const isParameter = path.split('/').length === 2;
  // On stdin no name tells whose a range is, but the last one comes with the last value.
  const isLast = !subject.parameterName && known.paths().findLast((each) => known.numbersAt(each).length > 0) === path;
  const own = holding(seen).slice(isLast ? -1 : 0);
  const ranges = own.length === 0 && areBits(seen, path) ? [{ least: 0, most: 1, names: [] }] : own;
  const branches = isParameter && subject.parameterName ? solution.numbersTreated(subject) : [];
  const stated = ranges.length > 0 ? [leastOf(ranges), Math.min(...ranges.map(({ most }) => most))] : [];
  const largest = LARGEST_STATED[isParameter ? 'parameter' : 'item'];
  const digits =
    solution.constants.readsDigits && seen.some((each) => each > 9)
      ? [Math.min(FIVE_DIGITS, stated[1] ?? Infinity)]
      : [];
  const lowest = isParameter && ranges.length === 0 && seen.length > 0 ? statement.lowerBound(subject) : undefined;
  const highest = Math.min(FIVE_DIGITS, BEYOND_CONSTANTS * Math.max(...seen, ...solution.constants.numbers));
  const open = lowest === undefined ? [] : [lowest, ...(solution.isFormula ? [highest] : [])];
  const all = [
    ...seen,
    ...branches,
    ...digits,
    ...open,
    ...stated.map((each) => Math.max(-largest, Math.min(largest, each))),
  ];
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const lengths = known.valuesAt(path).flatMap((term) => (term.kind === 'list' ? (measure(term) ?? []) : []));
  const counted = subject.parameterName ? statement.leastLength(subject) : leastOf(holding(lengths));
  const isText = known.textsAt(path).length > 0;
  const counts = subject.parameterName || lengths.length === 0 ? [] : holding(lengths).map(({ most }) => most);
  const longest = Math.min(statement.mostLength(isText ? 'text' : 'list', subject), ...counts);
  return {
    mostLength: isParameter ? longest : Infinity,
    isTreated: (value) => least <= value && value <= most,
    isRuledOut: (value) =>
      ranges.length > 0 && !statement.speaksOfErrors && ranges.every((each) => value < each.least || value > each.most),
    leastLength: isParameter && lengths.length > 0 ? Math.min(counted, ...lengths) : 0,
  };
}

/** Of several ranges, it is not known which one applies. */
function leastOf(ranges: readonly Range[]): number {
  return Math.max(...ranges.map(({ least }) => least));
}
