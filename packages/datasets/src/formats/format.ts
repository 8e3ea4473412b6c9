import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@exgen/files';
import { type Case, ExgenError, formatIssues, type Harness, parseWith, type TestList } from '@exgen/protocol';
import type { z } from 'zod';

/** A row of a dataset, with its columns mapped. */
export type Fields = Readonly<Record<string, unknown>>;

/** Without a language it is in the case's. */
export type Program = { program: string; language?: string };

/** With `byTokens`, a comparison that the case states goes by tokens, and not line by line. */
export type FormatTests = TestList & Harness & { byTokens?: boolean };

/** How the rows of one benchmark become cases of the task `solution`. */
export interface DatasetFormat {
  /** For `dataset.format`. */
  id: string;
  /** For reports. */
  name: string;
  detect(row: Fields): boolean;
  /** Where a row without `id` has its id. */
  idFields?: readonly string[];
  /** The id of a row that has none, from its place. Default: `row-1` and so on. */
  idAt?(index: number): string;
  /** A later row with the same id gets a number. */
  repeatsIds?: boolean;
  /** The fields with tests that it runs, or that its harness leaves unused. A row with tests in another is refused. */
  testFields: readonly string[];
  /** Those that have an object with `inputs` and `outputs`, whose numbers must not be rounded. */
  exactFields?: readonly string[];
  /** Those that are kept as JSON text. */
  textFields?: readonly string[];
  /** The fields with its own solutions, which are never a model's. */
  solutionFields: readonly string[];
  /** The field with an ISO date, by which the dataset can be cut. */
  dateField?: string;
  /** Text for the fields that the row does not set itself. The row's own fields stay in the case, as private ones. */
  toCase(row: Fields): Partial<Record<'brief' | 'starter' | 'system_prompt' | 'entry_point', unknown>>;
  /** What its harness sends to a model. */
  usualPrompt?(finished: Case, tests: TestList): string;
  /** Of the finished case. Undefined when it has none. */
  tests(row: Fields): FormatTests | undefined;
  /** The programs that it gives as right. */
  references(row: Fields): Program[];
}

/** Throws an `input` error that names the wrong fields. */
export function parseFields<T>(schema: z.ZodType<T>, row: Fields): T {
  const parsed = parseWith(schema, row);
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  return parsed.value;
}

export function isText(value: unknown): value is string {
  return typeof value === 'string' && /\S/.test(value);
}

/** The programs of `list`, which may be JSON text. Without a list, `single`. */
export function programs(list: unknown, single?: unknown): Program[] {
  const parsed = typeof list === 'string' ? parseJson(list) : list;
  return (Array.isArray(parsed) ? parsed : [single]).filter(isText).map((program) => ({ program }));
}

/** A file of a format's folder that runs in the sandbox. */
export function formatSource(path: string): string {
  return readFileSync(join(import.meta.dirname, path), 'utf8');
}
