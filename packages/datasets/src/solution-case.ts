import { basename, dirname } from 'node:path';
import { isMapping, problemAt, valueAt } from '@exgen/files';
import { type Case, ExgenError, type Problem } from '@exgen/protocol';
import { readCase, readNamedFile } from './case.ts';
import { hiddenTestsOf } from './hidden-tests.ts';
import type { Row } from './rows.ts';

type Fields = Record<string, unknown>;

/**
 * As `readCase`, for the task `solution`. The public fields are filled from those of eval-protocol, APPS, HumanEval
 * and MBPP, which all stay in the case as private ones. `place` counts the rows from 1.
 */
export function readSolutionCase(
  row: Row,
  place: number,
  { columns, needsTests }: { columns: Readonly<Record<string, string>>; needsTests: boolean },
  problems: Problem[],
): Case | undefined {
  const fields = valueAt(row.source.value, row.at);
  if (!isMapping(fields)) return readCase(row, columns, problems);
  fields.id = idOf(row, place);
  fillPublicFields(fields);
  try {
    if (needsTests) {
      loadChecker(fields, dirname(row.source.file));
      const { style } = hiddenTestsOf(fields);
      if (style !== 'stdin') fields.language ??= 'python';
    }
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    problems.push(problemAt(row.source, { path: row.at, message: error.message }));
  }
  return readCase(row, columns, problems);
}

/** From the first of `keys` that the row has, and a number as it was typed. A row without is named after its place. */
export function idOf({ source, at }: Row, place: number, keys = ['id', 'task_id', 'problem_id']): unknown {
  for (const path of keys.map((key) => [...at, key])) {
    const id = valueAt(source.value, path);
    if (id !== undefined && id !== null) return typeof id === 'number' ? (source.typed(path) ?? String(id)) : id;
  }
  return `row-${place}`;
}

/** In the `messages` of an eval-protocol row. */
export function lastSaid({ messages }: Fields, role: string): unknown {
  return Array.isArray(messages)
    ? messages.filter(isMapping).findLast((each) => each.role === role)?.content
    : undefined;
}

/** What may stand for a row's brief, the best first. */
export function briefsIn(fields: Fields): unknown[] {
  return [fields.user_query, fields.question, fields.prompt, fields.text, lastSaid(fields, 'user')];
}

function fillPublicFields(fields: Fields): void {
  const fill = (name: string, ...values: unknown[]): void => {
    const value = fields[name] ?? values.find((each) => typeof each === 'string' && each.trim() !== '');
    if (value !== undefined) fields[name] = value;
  };
  fill('brief', ...briefsIn(fields));
  fill('system_prompt', lastSaid(fields, 'system'));
  const isHumanEval = fields.test && fields.entry_point;
  const signature = isHumanEval ? undefined : calledSignature(fields);
  fill(
    'starter',
    fields.starter_code,
    isHumanEval && (fields.prompt ?? fields.brief),
    signature && `${signature.head}\n`,
  );
  fill('entry_point', signature?.name);
}

/** MBPP names the function only in its tests and its solution, and no system could guess it. This is its `def` line. */
function calledSignature({ test_list, code }: Fields): { name: string; head: string } | undefined {
  if (!Array.isArray(test_list) || typeof code !== 'string') return undefined;
  const words = new Set(String(test_list[0]).split(/\W+/));
  const heads = [...code.matchAll(/^def +(\w+) *\(.{0,400}?\)(?: *->[^:\n]+)? *:/gm)];
  return heads.map(([head, name = '']) => ({ name, head })).findLast(({ name }) => words.has(name));
}

/** The checker's text goes into the case, and so into its digest. */
function loadChecker(fields: Fields, folder: string): void {
  const { checker: path } = fields;
  if (typeof path !== 'string' || !path.startsWith('./')) return;
  try {
    fields.checker = { file: basename(path), code: readNamedFile(folder, path) };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    throw new ExgenError('input', `The checker ${path}: ${error.problems[0]?.message ?? error.message}`);
  }
}
