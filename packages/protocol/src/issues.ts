import type { z } from 'zod';
import { suggest } from './wording.ts';

export type Path = readonly PropertyKey[];

/** What is wrong with one place in a value. */
export interface Issue {
  path: Path;
  message: string;
  suggestion?: string;
  /** A number or boolean is where text is expected, as in `version: 1.10`. */
  wantsText?: boolean;
}

export type Parsed<T> = { ok: true; value: T } | { ok: false; issues: Issue[] };

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

/** Parses with a schema, and describes every issue for the person who wrote the value. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown, at: Path = []): Parsed<T> {
  const result = schema.safeParse(value, { reportInput: true, error: carryKnownKeys });
  if (result.success) return { ok: true, value: result.data };
  return { ok: false, issues: result.error.issues.flatMap((issue) => wordIssue(issue, at)) };
}

export function formatIssues(issues: readonly Issue[]): string {
  return issues
    .slice(0, 5)
    .map(({ message, suggestion }) => (suggestion ? `${message} ${suggestion}` : message))
    .join(' ');
}

export function formatPath(path: Path): string {
  const text = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return text.replace(/^\./, '') || 'The top level';
}

// Only the error map sees the schema behind an issue, so it passes the object's keys on as the message.
const carryKnownKeys: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'unrecognized_keys') return undefined;
  return Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).join(' ');
};

function wordIssue(issue: z.core.$ZodIssue, at: Path): Issue[] {
  const path = [...at, ...issue.path];
  const name = formatPath(path);
  const found = show(issue.input);
  if (issue.input === undefined) return [{ path, message: `${name} is missing.`, suggestion: 'Add it.' }];
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `Unknown key ${formatPath([...path, key])}.`,
        suggestion: suggest(key, issue.message.split(' ').filter(Boolean)),
      }));
    case 'invalid_type': {
      const kind = KINDS[issue.expected] ?? issue.expected;
      const wantsText = issue.expected === 'string' && ['number', 'boolean'].includes(typeof issue.input);
      return [{ path, message: `${name} is ${found}.`, suggestion: `Write ${kind}.`, wantsText }];
    }
    case 'invalid_value':
      return [
        { path, message: `${name} is ${found}.`, suggestion: suggest(String(issue.input), issue.values.map(String)) },
      ];
    case 'too_small':
    case 'too_big':
      return [{ path, message: `${name} is ${found}.`, suggestion: `It must ${bound(issue)}.` }];
    case 'invalid_union': {
      // The branch of the value's own type says the most.
      const fitting = issue.errors.find((branch) => !branch.some((i) => i.code === 'invalid_type' && !i.path.length));
      const branch = fitting ?? issue.errors[0];
      if (branch) return branch.flatMap((inner) => wordIssue(inner, path));
      break;
    }
  }
  return [{ path, message: `${name} is ${found}.`, suggestion: issue.message }];
}

function bound(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const [words, limit] =
    issue.code === 'too_small'
      ? [issue.inclusive ? 'at least' : 'above', issue.minimum]
      : [issue.inclusive ? 'at most' : 'below', issue.maximum];
  if (issue.origin !== 'string' && issue.origin !== 'array') return `be ${words} ${limit}`;
  if (issue.code === 'too_small' && limit === 1) return 'not be empty';
  return `have ${words} ${limit} ${issue.origin === 'string' ? 'characters' : 'items'}`;
}

function show(value: unknown): string {
  if (value === null || value === '') return 'empty';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'object') return 'a mapping';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
