import { parseJson } from '@exgen/files';
import { ExgenError, formatIssues, parseWith, type TestList } from '@exgen/protocol';
import type { z } from 'zod';

/** A row of a dataset, with its columns mapped. */
export type Fields = Readonly<Record<string, unknown>>;

/** A model's reply, or a program that a dataset gives as right. */
export type SavedSample = { reply: string; finishReason?: string } | { program: string };

/** With `byTokens`, output is compared as contest judges do, and not line by line. */
export type FormatTests = TestList & { byTokens?: boolean };

/** How the rows of one benchmark become cases of the task `solution`. */
export interface DatasetFormat {
  /** For `dataset.format`. */
  id: string;
  /** A file has the first format that accepts all of its rows. */
  detect(row: Fields): boolean;
  /** Where a row without `id` has its id. */
  idFields?: readonly string[];
  /** The fields that have an object with `inputs` and `outputs`, whose numbers must not be rounded. */
  exactFields?: readonly string[];
  /** Text for the fields that the row does not set itself. The row's own fields stay in the case, as private ones. */
  toCase(row: Fields): Partial<Record<'brief' | 'starter' | 'system_prompt' | 'entry_point', unknown>>;
  /** Of the finished case. Undefined when it has none. */
  tests(row: Fields): FormatTests | undefined;
  /** What the adapter `replay` delivers. */
  samples(row: Fields): SavedSample[];
}

/** The fields that the format `mixed` gives a meaning to. */
const BENCHMARK_FIELDS = [
  ...['task_id', 'problem_id', 'user_query', 'question', 'prompt', 'text', 'messages', 'starter_code'],
  ...['tests', 'ground_truth_for_eval', 'ground_truth', 'input_output', 'test', 'test_list'],
  ...['assistant_response', 'solutions', 'canonical_solution', 'code', 'solution'],
];

/** Whether the row has no field of another benchmark. */
export function usesOnly(row: Fields, ...own: string[]): boolean {
  return BENCHMARK_FIELDS.every((field) => row[field] === undefined || own.includes(field));
}

/** Throws an `input` error that names the wrong fields. */
export function parseFields<T>(schema: z.ZodType<T>, row: Fields): T {
  const parsed = parseWith(schema, row);
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  return parsed.value;
}

export function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

/** The programs of `list`, which may be JSON text. Without a list, `single`. */
export function programs(list: unknown, single?: unknown): SavedSample[] {
  const parsed = typeof list === 'string' ? parseJson(list) : list;
  return (Array.isArray(parsed) ? parsed : [single]).flatMap((program) =>
    typeof program === 'string' ? { program } : [],
  );
}

export function replies({ finish_reason }: Fields, reply: unknown): SavedSample[] {
  const finishReason = typeof finish_reason === 'string' ? finish_reason : undefined;
  return typeof reply === 'string' ? [{ reply, finishReason }] : [];
}
