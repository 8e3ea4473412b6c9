import { compareText, type Problem, shorten } from '@exgen/protocol';
import { raterKey } from './analysis/ratings.ts';
import type { Criterion, RaterSheet, Rating, ReviewSample } from './records.ts';
import { cellTexts, readLevel } from './rubric.ts';
import type { SheetRow } from './sheet-file.ts';

const NOT_RATED = /^([-–—]|n\/?a)$/i;

/** One row's rating, with its place in the file. */
export interface SheetRating extends Rating {
  rater: string;
  file: string;
  line: number;
}

/** The code of the sample that a row is of. */
export function sampleId(row: SheetRow): string | undefined {
  return /^([a-z]{6})-\d+$/.exec(itemId(row))?.[1];
}

export function hasRating(row: SheetRow, rubric: readonly Criterion[]): boolean {
  return rubric.some(({ id }) => written(row, id));
}

/** The filled rows of one table. Its mistakes are added to `problems`. `rater` stands in where it names nobody. */
export function readRatings(
  rows: readonly SheetRow[],
  { id: sample, rubric, items }: ReviewSample,
  rater: string | undefined,
  problems: Problem[],
): SheetRating[] {
  const ids = new Set(items.map(({ id }) => id));
  const own = rows.filter((row) => hasRating(row, rubric) || ids.has(itemId(row)));
  const filled = own.filter((row) => hasRating(row, rubric) || row.cells.comment);
  const names = own.flatMap(({ cells }) => cells.rater ?? []);
  const isOnePerson = new Set(names.map(raterKey)).size <= 1;
  const usual = isOnePerson ? (names[0] ?? rater) : undefined;
  const complain = ({ file, line }: SheetRow, message: string, suggestion: string): void =>
    void problems.push({ file, line, message, suggestion });

  const [first] = filled;
  if (first && isOnePerson && !usual)
    complain(
      first,
      'No rater is named.',
      'Write a name in the column "rater", or import this sheet with --rater NAME.',
    );
  if (first && rater && names.some((name) => raterKey(name) !== raterKey(rater)))
    complain(first, `The sheet names another rater than ${quote(rater)}.`, 'Leave out --rater, or change the sheet.');

  return filled.map((row) => {
    const { file, line, cells } = row;
    if (!ids.has(itemId(row))) {
      const message = cells.item
        ? `${quote(cells.item)} is not an item of the sample ${sample}.`
        : 'The item is missing.';
      complain(row, message, `Write one of ${items[0]?.id} to ${items.at(-1)?.id}, or remove the row.`);
    }
    if (!cells.rater && !isOnePerson)
      complain(row, 'The sheet has several raters, and this row names none.', 'Fill in its "rater".');
    const levels = rubric.flatMap((criterion): [string, number][] => {
      const text = written(row, criterion.id);
      const level = readLevel(criterion, text);
      const advice = `Write one of ${cellTexts(criterion).join(', ')}, or leave the cell empty.`;
      if (text && level === undefined) complain(row, `${criterion.id} is ${quote(text)}.`, advice);
      return level === undefined ? [] : [[criterion.id, level]];
    });
    const [item, comment] = [itemId(row), cells.comment ?? null];
    return { file, line, rater: usual ?? cells.rater ?? '', item, levels: Object.fromEntries(levels), comment };
  });
}

/** One sheet for each rater, from however many rows and files. A repeated row counts once, unless it differs. */
export function toSheets(entries: readonly SheetRating[], problems: Problem[]): RaterSheet[] {
  return [...Map.groupBy(entries, ({ rater }) => raterKey(rater)).values()].map((own) => {
    const kept = new Map<string, SheetRating>();
    for (const entry of own) {
      const { file, line, rater, item, levels } = entry;
      const earlier = kept.get(item);
      if (!earlier) kept.set(item, entry);
      else if (!Bun.deepEquals(earlier.levels, levels)) {
        const message = `${quote(rater)} has rated ${item} differently at ${earlier.file}:${earlier.line}.`;
        problems.push({
          file,
          line,
          message,
          suggestion: 'Import only the one that counts, or give each person a name.',
        });
      }
    }
    const ratings = [...kept.values()].map(({ item, levels, comment }) => ({ item, levels, comment }));
    return { rater: own[0]?.rater ?? '', ratings: ratings.sort((a, b) => compareText(a.item, b.item)) };
  });
}

function written({ cells }: SheetRow, criterion: string): string {
  return (cells[criterion] ?? '').replace(NOT_RATED, '');
}

function itemId({ cells }: SheetRow): string {
  return (cells.item ?? '')
    .toLowerCase()
    .replace(/^'/, '')
    .replace(/\p{Pd}/gu, '-');
}

function quote(text: string): string {
  return JSON.stringify(shorten(text, 40));
}
