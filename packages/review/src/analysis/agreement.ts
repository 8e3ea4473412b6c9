import { sum } from '@exgen/analysis';

export type Metric = 'ordinal' | 'nominal';

/** How often each level was paired with each, row by row. The matrices of separate items add up. */
export type Coincidences = readonly number[];

/** Each item is the list of its ratings. One with a single rating adds nothing. */
export function coincidenceMatrix(items: readonly (readonly number[])[], levels: readonly number[]): Coincidences {
  const tallies = items
    .filter((ratings) => ratings.length > 1)
    .map((ratings) => levels.map((level) => ratings.filter((rating) => rating === level).length));
  const pairs = (tally: number[], a: number, b: number): number =>
    ((tally[a] ?? 0) * ((tally[b] ?? 0) - Number(a === b))) / (sum(tally) - 1);
  return levels.flatMap((_, a) => levels.map((_, b) => sum(tallies.map((tally) => pairs(tally, a, b)))));
}

/** Krippendorff's alpha over the sum of the matrices. Null when fewer than two levels were used. */
export function krippendorffAlpha(parts: readonly Coincidences[], metric: Metric): number | null {
  const cells = (parts[0] ?? []).map((_, at) => parts.reduce((total, part) => total + (part[at] ?? 0), 0));
  const size = Math.sqrt(cells.length);
  const totals = Array.from({ length: size }, (_, row) => sum(cells.slice(row * size, (row + 1) * size)));
  // The ordinal distance of two levels is that of their mean ranks among all paired ratings.
  const ranks = totals.map((total, level) => sum(totals.slice(0, level)) + total / 2);
  let [observed, expected] = [0, 0];
  for (const [at, cell] of cells.entries()) {
    const [a, b] = [Math.floor(at / size), at % size];
    const distance = metric === 'nominal' ? Number(a !== b) : ((ranks[a] ?? 0) - (ranks[b] ?? 0)) ** 2;
    observed += cell * distance;
    expected += (totals[a] ?? 0) * (totals[b] ?? 0) * distance;
  }
  return expected === 0 ? null : 1 - ((sum(totals) - 1) * observed) / expected;
}

/** Of a 2 × 2 table. Null when it is empty, or both sides gave one and the same answer throughout. */
export function cohensKappa(yesYes: number, yesNo: number, noYes: number, noNo: number): number | null {
  const byChance = (yesYes + yesNo) * (yesNo + noNo) + (yesYes + noYes) * (noYes + noNo);
  return byChance === 0 ? null : (2 * (yesYes * noNo - yesNo * noYes)) / byChance;
}
