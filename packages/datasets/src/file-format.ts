import { isMapping } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import type { Exactness } from './exact.ts';
import type { DatasetFormat, Fields } from './formats/format.ts';
import { detectFormat, FORMATS, findFormat } from './formats/list.ts';
import { MIXABLE, mixed } from './formats/mixed/index.ts';

/** Beside the formats' own fields, such names as `hidden_tests`. */
const TESTS_NAME =
  /^((hidden|private|public|secret|extra|additional|plus|generated|unit)_?)?test(s|_?cases|_list|_code)?$/i;
const KNOWN_FIELDS = new Set(FORMATS.flatMap(({ testFields }) => testFields));

/** The format of one file: the one that the user named, or else that of its first row, which the others must share. */
export class FileFormat {
  readonly #named: DatasetFormat | undefined;
  /** Undefined until a row has fitted one. */
  found: DatasetFormat | undefined;

  constructor(named: string | undefined) {
    this.found = this.#named = named === undefined ? undefined : findFormat(named);
  }

  /** The format by which to read this row. Throws for one of another benchmark. */
  of(row: Fields): DatasetFormat {
    if (this.#named) return this.#named;
    const own = detectFormat(row);
    const before = this.found ?? own;
    if (own && before && own !== before && ![own, before].every((each) => [...MIXABLE, mixed].includes(each)))
      throw new ExgenError(
        'input',
        `This row has the form of ${own.name}, and those before it that of ${before.name}. Keep each benchmark in a file of its own.`,
      );
    if (own) this.found = own === before ? own : mixed;
    return own ?? (before && !MIXABLE.includes(before) ? before : mixed);
  }
}

/** The fields of a row that have tests which its format would not run. */
export function unusedTests(row: Fields, format: DatasetFormat): string[] {
  const used = (format === mixed ? MIXABLE.find(({ detect }) => detect(row))?.testFields : format.testFields) ?? [];
  return Object.keys(row).filter(
    (field) =>
      !used.includes(field) &&
      (KNOWN_FIELDS.has(field) || TESTS_NAME.test(field)) &&
      hasContent(row[field]) &&
      !used.some((other) => Bun.deepEquals(row[other], row[field])),
  );
}

export function hasContent(value: unknown): boolean {
  if (typeof value === 'string') return !/^\s*(\[\s*\]|\{\s*\})?\s*$/.test(value);
  return (Array.isArray(value) || isMapping(value)) && Object.keys(value).length > 0;
}

/** How to read the tests of these formats without rounding a number, under the file's own names. */
export function exactnessOf(
  formats: readonly DatasetFormat[],
  columns: Readonly<Record<string, string>> = {},
): Exactness {
  const named = (fields: readonly string[] = []): string[] => fields.map((field) => columns[field] ?? field);
  return {
    objects: formats.flatMap(({ exactFields }) => named(exactFields)),
    texts: formats.flatMap(({ textFields }) => named(textFields)),
  };
}
