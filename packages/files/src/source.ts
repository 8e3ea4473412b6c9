import { fileError, formatPath, type Issue, type Path, type Problem, parseWith, problemsError } from '@exgen/protocol';
import { LineCounter } from 'yaml';
import type { z } from 'zod';
import { findRepeatedKey, jsonPositions, type Position, withoutLongTexts } from './json-positions.ts';
import { readText } from './read.ts';
import { parseYaml } from './yaml.ts';

/** A value from a user's file that knows where its parts were written. */
export interface Source {
  file: string;
  value: unknown;
  /** The line of `path`, or of the nearest part above it that exists. */
  lineOf(path: Path): number | undefined;
  /** A number as it was typed: `1.10` and `007` are not `1.1` and `7`. */
  typed(path: Path): string | undefined;
  /** What to name in place of the file and line, for a part that was given elsewhere. */
  origin?(path: Path): string | undefined;
}

const MAX_DEPTH = 64;
const MAX_YAML_LENGTH = 64 * 2 ** 20;
/** What aliases may add to a file. A value counts as `VALUE_BYTES`, and text as its length on top. */
const MAX_EXPANSION = 256 * 2 ** 20;
const VALUE_BYTES = 32;

/** Reads a YAML or JSON file. */
export function readSource(file: string, maxBytes?: number): Source {
  const text = readText(file, maxBytes);
  return parseJsonSource(text, file) ?? parseSource(text, file);
}

/** YAML or JSON. In JSON, the last value of a repeated key counts, as on the platforms that exercises come from. */
export function parseSource(text: string, file: string): Source {
  const lineAt = lineFinder(text, 1);
  // JSON is YAML, but its own parser is far faster.
  const value = parseJson(text);
  if (value !== undefined) return toSource({ file, text, value, lineAt, locate: jsonPositions(text) });
  if (text.length > MAX_YAML_LENGTH) {
    const message = `It is not valid JSON, and YAML is read only up to ${MAX_YAML_LENGTH / 2 ** 20} MiB.`;
    throw fileError(file, message, 'Check that it is complete, or save it as .jsonl.');
  }
  const parsed = parseYaml(text);
  if ('value' in parsed) return toSource({ file, text, lineAt, ...parsed });
  const usual = `Check the ${/\.json$/i.test(file) ? 'commas' : 'indentation, unusual spaces'}, brackets and quotes up to this line.`;
  throw problemsError(
    parsed.mistakes.map(({ offset, message, suggestion = usual }) => ({
      file,
      line: offset === undefined ? undefined : lineAt(offset),
      message,
      suggestion,
    })),
  );
}

/** Undefined when `text` is not JSON. A repeated key is refused. `firstLine` is where `text` starts in its file. */
export function parseJsonSource(text: string, file: string, firstLine = 1): Source | undefined {
  const value = parseJson(text);
  if (value === undefined) return undefined;
  const outline = withoutLongTexts(text);
  const lineAt = lineFinder(outline, firstLine);
  const repeated = findRepeatedKey(outline);
  if (!repeated) return toSource({ file, text, value, lineAt, locate: jsonPositions(outline) });
  const message = `The key ${JSON.stringify(repeated.key)} is given twice.`;
  throw fileError(file, message, 'Keep one of the two.', lineAt(repeated.offset));
}

/** Parses the part of `source` at `at`. Its mistakes are added to `problems`, and then the result is undefined. */
export function parsePart<T>(source: Source, at: Path, schema: z.ZodType<T>, problems: Problem[]): T | undefined {
  let result = parseWith(schema, valueAt(source.value, at), at);
  const retyped = result.ok ? [] : result.issues.filter((issue) => issue.wantsText && issue.path.length > 0);
  for (const { path } of retyped) {
    const parent = valueAt(source.value, path.slice(0, -1)) as Record<PropertyKey, unknown>;
    const key = path.at(-1) as PropertyKey;
    parent[key] = source.typed(path) ?? String(parent[key]);
  }
  if (retyped.length > 0) result = parseWith(schema, valueAt(source.value, at), at);
  if (result.ok) return result.value;
  problems.push(...result.issues.map((issue) => problemAt(source, issue)));
  return undefined;
}

/** Parses all of `source`, and throws its mistakes. */
export function parseWhole<T>(source: Source, schema: z.ZodType<T>): T {
  const problems: Problem[] = [];
  const value = parsePart(source, [], schema, problems);
  if (value === undefined) throw problemsError(problems);
  return value;
}

export function problemAt(source: Source, { path, message, suggestion }: Issue): Problem {
  const origin = source.origin?.(path);
  return origin
    ? { file: origin, message, suggestion }
    : { file: source.file, line: source.lineOf(path), message, suggestion };
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (part, key) =>
      typeof part === 'object' && part !== null && Object.hasOwn(part, key) ? Reflect.get(part, key) : undefined,
    value,
  );
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when `text` is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

interface Parsed extends Pick<Source, 'file' | 'value'> {
  text: string;
  lineAt(offset: number): number;
  locate(path: Path): Position;
}

function toSource({ file, text, value, lineAt, locate }: Parsed): Source {
  const source: Source = {
    file,
    value,
    lineOf: (path) => lineAt(locate(path).offset),
    typed: (path) => locate(path).typed,
  };
  const unusable = findUnusable(value, [], { bytes: text.length * VALUE_BYTES + MAX_EXPANSION });
  if (unusable) throw problemsError([problemAt(source, unusable)]);
  return source;
}

/** Lines are counted only once one is asked for, which most files never need. */
function lineFinder(text: string, firstLine: number): (offset: number) => number {
  const counter = new LineCounter();
  return (offset) => {
    if (counter.lineStarts.length === 0) for (const { index } of text.matchAll(/^|(?<=\n)/g)) counter.addNewLine(index);
    return counter.linePos(offset).line + firstLine - 1;
  };
}

/** What could not be passed on, or hashed, as JSON. */
function findUnusable(value: unknown, path: PropertyKey[], budget: { bytes: number }): Issue | undefined {
  const issue = (message: string, suggestion: string): Issue => ({ path: [...path], message, suggestion });
  const [name = '', text = ''] = [path.at(-1), value].map((each) => (typeof each === 'string' ? each : ''));
  budget.bytes -= VALUE_BYTES + name.length + text.length;
  if (budget.bytes < 0)
    return issue(`Aliases add more than ${MAX_EXPANSION / 2 ** 20} MiB to the file.`, 'Use fewer or smaller ones.');
  if (typeof value === 'number' && !Number.isFinite(value))
    return issue(`${formatPath(path)} is not a finite number.`, 'If it is text, put it in quotes.');
  if (!name.isWellFormed() || !text.isWellFormed())
    return issue(
      `${formatPath(path)} contains an unpaired Unicode surrogate.`,
      'Remove the lone escape, from \\ud800 to \\udfff.',
    );
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length >= MAX_DEPTH)
    return issue(`Values nest more than ${MAX_DEPTH} levels deep.`, 'Check the brackets and aliases.');
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    const found = findUnusable(part, path, budget);
    path.pop();
    if (found) return found;
  }
  return undefined;
}
