// A date is no text to cut and splice: its edges are the ends of months and years.
import type { Material } from './material.ts';

const DATE = /\b(?:19|2\d)\d\d-\d\d-\d\d\b/g;
/** The first and last days of a year, of February and of a short month. Those that a year lacks are dropped. */
const EDGES = ['01-01', '01-31', '02-28', '02-29', '03-01', '04-30', '11-30', '12-31'];

/** The days of the calendar that a text has in the form 2024-02-29. */
export function datesIn(text: string): string[] {
  return text.match(DATE)?.filter((date) => new Date(date).toJSON()?.startsWith(date)) ?? [];
}

export function areDates(texts: readonly string[]): boolean {
  return texts.length > 0 && texts.every((text) => datesIn(text)[0] === text);
}

/** Dates in the years of the known ones and the next, and in a leap year. */
export function varyDate(known: readonly string[], { random }: Material): { boundaries: string[]; others: string[] } {
  const seen = known.map((date) => Number(date.slice(0, 4)));
  const years = [...new Set(seen.flatMap((year) => [year, year + 1, year - (year % 4)]))];
  const twoDigits = (most: number): string => `${random.integer(1, most)}`.padStart(2, '0');
  const inSomeYear = (day: string): string[] => datesIn(`${random.pick(years)}-${day}`);
  return {
    boundaries: [...EDGES, '02-29', '02-29'].flatMap(inSomeYear),
    others: [...known, ...[1, 2, 3, 4].flatMap(() => inSomeYear(`${twoDigits(12)}-${twoDigits(31)}`))],
  };
}
