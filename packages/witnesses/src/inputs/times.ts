// A time of day in a text is no run of digits: its edges are those of the hour and of the day.
import type { Random } from './random.ts';

const TIME = /(?<![\d:])(?:[01]\d|2[0-3]):[0-5]\d(?![\d:])/g;

/** Whether each text has a time in the form 07:45. */
export function haveTimes(texts: readonly string[]): boolean {
  return texts.length > 0 && texts.every((text) => timesIn(text).length > 0);
}

/** The text without those of its times that the clock of the `known` texts can show. */
export function withoutTimes(text: string, known: readonly string[]): string {
  const [first, last] = hoursOf(known);
  return text.replace(TIME, (time) => (first <= hourOf(time) && hourOf(time) <= last ? '' : time));
}

/** The text with other times. They often share their hour or their minute, since that is where mistakes show. */
export function drawTimes(text: string, known: readonly string[], random: Random): string {
  const [first, last] = hoursOf(known);
  const [hour, minute] = [random.integer(first, last), random.integer(0, 59)];
  const some = (...values: number[]): string => `${random.pick(values)}`.padStart(2, '0');
  return text.replace(
    TIME,
    () =>
      `${some(hour, hour, hour, first, 12, last, random.integer(first, last))}:${some(minute, minute, 0, 59, random.integer(0, 59))}`,
  );
}

function hoursOf(known: readonly string[]): [first: number, last: number] {
  const hours = known.flatMap(timesIn).map(hourOf);
  return hours.some((hour) => hour === 0 || hour > 12) ? [0, 23] : [1, 12];
}

function timesIn(text: string): string[] {
  return text.match(TIME) ?? [];
}

function hourOf(time: string): number {
  return Number(time.slice(0, 2));
}
