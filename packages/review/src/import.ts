import type { Decoding } from '@exgen/files';
import { findRun, type Ledger } from '@exgen/ledger';
import { count, ExgenError, type Problem, problemsError, suggest } from '@exgen/protocol';
import { currentSheets, raterKey } from './analysis/ratings.ts';
import type { RaterSheet, Review } from './records.ts';
import { buildReviewReport, findReview, type ReportedReview, type SampleOption } from './report.ts';
import { readSheetRows, type SheetRow } from './sheet-file.ts';
import { hasRating, readRatings, sampleId, toSheets } from './sheets.ts';
import { ReviewWriter, readReviews } from './store.ts';

const DUPLICATE_SHARE = 0.9;

export interface ImportOptions extends SampleOption, Decoding {
  /** For a sheet that names nobody. */
  rater?: string;
}

/** The counts are of cells, against the rater's earlier sheet. */
export interface ImportedSheet {
  rater: string;
  status: 'new' | 'replaced' | 'unchanged';
  added: number;
  changed: number;
  removed: number;
}

export interface ImportedReview extends ReportedReview {
  imported: ImportedSheet[];
  warnings: string[];
}

/** Records the ratings of all the files or, at any mistake, of none. */
export async function importReview(
  run: string,
  files: readonly string[],
  options: ImportOptions = {},
): Promise<ImportedReview> {
  const rater = options.rater?.trim();
  if (rater === '') throw new ExgenError('input', '--rater is empty. Give a name.');
  using ledger = new ReviewWriter(findRun(run));
  const { rubric } = findReview(ledger, options.sample).sample;
  const problems: Problem[] = [];
  let rows: SheetRow[] = [];
  for (const file of new Set(files)) {
    try {
      const own = await readSheetRows(file, rubric, options);
      if (!own.some((row) => hasRating(row, rubric)))
        problems.push({
          file,
          message: 'It contains no rating.',
          suggestion: 'Leave it out, or save it once it is filled.',
        });
      rows = rows.concat(own);
    } catch (error) {
      if (!(error instanceof ExgenError && error.kind === 'input')) throw error;
      problems.push(...(error.problems.length > 0 ? error.problems : [{ file, message: error.message }]));
    }
  }
  const { sample, sheets: earlier } = reviewFor(ledger, rows, options.sample);
  const entries = [...Map.groupBy(rows, ({ file }) => file).values()].flatMap((table) => {
    const foreignRow = table.find(sampleId);
    if (!foreignRow || table.some((row) => sampleId(row) === sample.id))
      return readRatings(table, sample, rater, problems);
    problems.push(otherSample(ledger, foreignRow, sample.id));
    return [];
  });
  const sheets = problems.length === 0 ? toSheets(entries, problems) : [];
  if (problems.length > 0) throw refusal(problems);

  const before = new Map(currentSheets(earlier).map((sheet) => [raterKey(sheet.rater), sheet]));
  const imported = sheets.map((sheet) => compareSheets(before.get(raterKey(sheet.rater)), sheet));
  const changedSheets = sheets.filter((_, at) => imported[at]?.status !== 'unchanged');
  ledger.addReviewRecords(
    sample.id,
    changedSheets.map((value) => ({ kind: 'sheet', value })),
  );
  const warnings = [
    ...imported.flatMap(lossWarning),
    ...duplicateWarnings(currentSheets([...earlier, ...changedSheets])),
  ];
  return { imported, warnings, ...buildReviewReport(ledger, sample.id) };
}

/** A rater's ratings stop counting. They stay in the ledger, and a new import brings them back. */
export function withdrawRater(run: string, rater: string, options: SampleOption = {}): ReportedReview {
  using ledger = new ReviewWriter(findRun(run));
  const { sample, sheets } = findReview(ledger, options.sample);
  const names = currentSheets(sheets).map((sheet) => sheet.rater);
  if (!names.map(raterKey).includes(raterKey(rater))) {
    const advice = names.length > 0 ? suggest(rater, names) : 'It has none at all.';
    throw new ExgenError('input', `The sample ${sample.id} has no rater "${rater}". ${advice}`);
  }
  ledger.addReviewRecords(sample.id, [{ kind: 'sheet', value: { rater, ratings: [] } }]);
  return buildReviewReport(ledger, sample.id);
}

function refusal(problems: readonly Problem[]): ExgenError {
  return new ExgenError('input', `${problemsError(problems).message}\nNothing was imported.`, problems);
}

/** The ids of the items say which of the run's samples is meant. */
function reviewFor(ledger: Ledger, rows: readonly SheetRow[], chosen: string | undefined): Review {
  const known = readReviews(ledger).map(({ sample }) => sample.id);
  return findReview(ledger, chosen ?? rows.map(sampleId).find((id) => id && known.includes(id)));
}

function otherSample(ledger: Ledger, row: SheetRow, wanted: string): Problem {
  const isOurs = readReviews(ledger).some(({ sample }) => sample.id === sampleId(row));
  return {
    file: row.file,
    line: row.line,
    message: `This sheet is of the sample ${sampleId(row)}, and not of ${wanted}.`,
    suggestion: isOurs ? 'Import each sample by itself.' : 'Name the run that it was exported from.',
  };
}

function compareSheets(before: RaterSheet | undefined, after: RaterSheet): ImportedSheet {
  const [old, fresh] = [ratedCells(before), ratedCells(after)];
  const shared = [...fresh.keys()].filter((cell) => old.has(cell));
  return {
    rater: after.rater,
    status: !before ? 'new' : Bun.deepEquals(before.ratings, after.ratings) ? 'unchanged' : 'replaced',
    added: fresh.size - shared.length,
    changed: shared.filter((cell) => old.get(cell) !== fresh.get(cell)).length,
    removed: old.size - shared.length,
  };
}

function ratedCells(sheet: RaterSheet | undefined): Map<string, number> {
  return new Map(
    sheet?.ratings.flatMap(({ item, levels }) => Object.entries(levels).map(([id, level]) => [`${item} ${id}`, level])),
  );
}

function lossWarning({ rater, removed }: ImportedSheet): string[] {
  const advice = 'If each contains a part, import both files in one command.';
  return removed > 0
    ? [`The new sheet of ${rater} lacks ${count(removed, 'rating')} of the earlier one. ${advice}`]
    : [];
}

/** One sheet under two names, corrected or not, would pass for high agreement. */
function duplicateWarnings(sheets: readonly RaterSheet[]): string[] {
  const advice = 'If they are one person, use "exgen review withdraw".';
  return sheets.flatMap((one, at) =>
    sheets.slice(at + 1).flatMap((other) => {
      const { added, changed, removed } = compareSheets(one, other);
      const all = ratedCells(one).size + added;
      const same = all - added - changed - removed;
      const message = `${one.rater} and ${other.rater} have ${same} of ${count(all, 'rating')} in common. ${advice}`;
      return all > 0 && same >= all * DUPLICATE_SHARE ? message : [];
    }),
  );
}
