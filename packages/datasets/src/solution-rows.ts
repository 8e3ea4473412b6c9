import { problemAt } from '@exgen/files';
import { type Benchmark, type Case, ExgenError, listSome, type Problem } from '@exgen/protocol';
import { readCase } from './case.ts';
import { FileFormat, unusedTests } from './file-format.ts';
import type { DatasetFormat, Fields } from './formats/format.ts';
import { NO_TESTS } from './formats/hidden-tests.ts';
import { FORMATS } from './formats/list.ts';
import { mixed } from './formats/mixed/index.ts';
import { type DatasetSource, type Row, rowFields } from './rows.ts';
import { caseIds, readSolutionCase } from './solution-case.ts';

export interface SolutionOptions {
  /** A row with invalid tests is a mistake, and one without tests is left out. */
  needsTests?: boolean;
  /** A row without tests is a mistake too. */
  needsEveryRow?: boolean;
  /** Every row is read as `mixed`, and none is refused for the tests that this leaves unused. */
  fieldByField?: boolean;
}

/** Makes the rows of one dataset cases of the task `solution`, and keeps count of those that it leaves out. */
export class SolutionRows {
  /** Of every row, also of those that are left out. */
  readonly ids: string[] = [];
  readonly #format: FileFormat;
  readonly #idOf = caseIds();
  readonly #withoutTests: string[] = [];
  readonly #excluded: string[] = [];
  readonly #said = new Set<string>();
  #outsideDates = 0;
  #firstFields: string[] | undefined;

  constructor(
    private readonly file: DatasetSource,
    private readonly options: SolutionOptions,
    private readonly problems: Problem[],
    private readonly warnings: Problem[],
  ) {
    this.#format = new FileFormat(options.fieldByField ? mixed.id : file.format);
  }

  /** Undefined for a row that is left out, or has mistakes. */
  read(row: Row, index: number): Case | undefined {
    const fields = rowFields(row);
    if (!fields) return readCase(row, this.file, this.problems);
    this.#firstFields ??= Object.keys(fields);
    try {
      return this.#read(row, fields, index);
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      this.#sayOnce(this.problems, row, error.message);
      return undefined;
    }
  }

  #read(row: Row, fields: Record<string, unknown>, index: number): Case | undefined {
    const { needsTests = false, needsEveryRow, fieldByField } = this.options;
    const format = this.#format.of(fields);
    fields.id = this.#idOf(row, index, format);
    const id = String(fields.id);
    this.ids.push(id);
    if (!this.#isWithinDates(fields, format)) return void this.#outsideDates++;
    if (this.file.exclude?.some((each) => String(each) === id)) return void this.#excluded.push(id);
    const unused = needsTests && !fieldByField ? unusedTests(fields, format) : [];
    if (unused.length > 0) this.#reportUnused(row, unused, format);
    const read = readSolutionCase(row, { ...this.file, format, needsTests, guessesBrief: fieldByField }, this.problems);
    if (read === null && needsEveryRow) this.problems.push(problemAt(row.source, { path: row.at, message: NO_TESTS }));
    if (read === null) this.#withoutTests.push(id);
    return read ?? undefined;
  }

  /** As LiveCodeBench cuts: both dates are the start of their day. */
  #isWithinDates(fields: Fields, { dateField, name }: DatasetFormat): boolean {
    const { start_date: start, end_date: end } = this.file;
    if (!start && !end) return true;
    if (!dateField) throw new ExgenError('input', `Rows of ${name} have no date. Remove start_date and end_date.`);
    const given = fields[dateField];
    // pandas writes a date as milliseconds.
    const text = typeof given === 'number' ? new Date(given).toISOString() : String(given);
    const [, day, time = '00:00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d))?/.exec(text) ?? [];
    if (!day) throw new ExgenError('input', `Its ${dateField} is no date such as 2024-08-01.`);
    return (!start || day >= start) && (!end || `${day} ${time}` <= `${end} 00:00:00`);
  }

  #reportUnused(row: Row, unused: string[], format: DatasetFormat): void {
    const names = unused.map((field) => `"${field}"`).join(' and ');
    if (this.file.format) {
      this.#sayOnce(this.warnings, row, `The format ${format.id} does not run the tests under ${names}.`);
      return;
    }
    const cause =
      format === mixed ? 'This row fits no format that exgen knows' : `This row has the form of ${format.name}`;
    const cure =
      format === mixed
        ? `Map its fields with dataset.columns to those of ${FORMATS.map(({ id }) => id).join(', ')}.`
        : `Remove them, or say that this is meant with dataset.format: ${format.id}.`;
    throw new ExgenError('input', `${cause}, so the tests under ${names} would go unused. ${cure}`);
  }

  /** One wrong column is wrong in every row. */
  #sayOnce(list: Problem[], { source, at }: Row, message: string): void {
    if (!this.#said.has(message)) list.push(problemAt(source, { path: at, message }));
    this.#said.add(message);
  }

  /** After the last row. */
  describe(cases: number): Benchmark | undefined {
    const { path: file, exclude = [], limit, start_date, end_date } = this.file;
    const { found = mixed } = this.#format;
    const absent = limit ? [] : exclude.map(String).filter((id) => !this.ids.includes(id));
    if (absent.length > 0)
      this.problems.push({
        file,
        message: `It has no case ${listSome(absent)}.`,
        suggestion: 'Correct dataset.exclude.',
      });
    if (cases === 0 && this.ids.length > 0 && this.problems.length === 0)
      this.problems.push({ file, ...this.#whyEmpty() });
    if (this.options.fieldByField) return undefined;
    return {
      format: found.id,
      name: found.name,
      ...(this.#withoutTests.length > 0 && { without_tests: this.#withoutTests }),
      ...(this.#excluded.length > 0 && { excluded: this.#excluded }),
      ...((start_date || end_date) && { dates: { start: start_date, end: end_date, outside: this.#outsideDates } }),
    };
  }

  #whyEmpty(): Omit<Problem, 'file'> {
    if (this.#withoutTests.length === 0)
      return { message: 'Every row is excluded, or outside the dates.', suggestion: 'Keep at least one.' };
    const cause = this.#format.found
      ? 'None of its rows has tests.'
      : 'It fits no format that exgen knows, and has no tests.';
    return {
      message: `${cause} The first row has the fields ${listSome(this.#firstFields ?? [], 12)}.`,
      suggestion:
        'Give each row "inputs" and "outputs" under "tests", or name the field that has them under dataset.columns.',
    };
  }
}
