import { formatPath, type Issue, messageOf, type Path, type Problem, parseWith, problemsError } from '@exgen/protocol';
import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from 'yaml';
import type { z } from 'zod';
import { readText } from './text.ts';

/** A value from a user's file that knows where its parts were written. */
export interface Source {
  file: string;
  value: unknown;
  /** The line of `path`, or of the nearest part above it that exists. */
  lineOf(path: Path): number | undefined;
  /** A number as it was typed: `1.10` and `007` are not `1.1` and `7`. */
  typed(path: Path): string | undefined;
  /** What to name in place of the file and line, for a part that was given elsewhere. */
  originOf?(path: Path): string | undefined;
}

const MAX_ALIASES = 10_000;
const MAX_DEPTH = 64;

/** Reads a YAML or JSON file. */
export function readSource(file: string, maxBytes?: number): Source {
  return parseSource(readText(file, maxBytes), file);
}

/** `firstLine` is where `text` starts in its file. */
export function parseSource(text: string, file: string, firstLine = 1): Source {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line + firstLine - 1;
  let parsed: Document | undefined;
  const document = (): Document => (parsed ??= parseDocument(text, { lineCounter, merge: true, prettyErrors: false }));
  // JSON is YAML, but its own parser is far faster; the slow one then runs only to place a mistake.
  const value = parseJson(text) ?? parseYaml(document(), file, lineAt);
  const source: Source = {
    file,
    value,
    lineOf: (path) => lineAt(findNode(document(), path).offset),
    typed: (path) => {
      const { node } = findNode(document(), path);
      return isScalar(node) ? node.source : undefined;
    },
  };
  const unusable = findUnusable(value, []);
  if (unusable) throw problemsError([problemAt(source, unusable)]);
  return source;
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

export function problemAt(source: Source, { path, message, suggestion }: Issue): Problem {
  const origin = source.originOf?.(path);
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

/** Undefined when `text` is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseYaml(document: Document, file: string, lineAt: (offset: number) => number): unknown {
  const problems = document.errors.map((error) => ({
    file,
    line: lineAt(error.pos[0]),
    message:
      error.code === 'MULTIPLE_DOCS'
        ? 'A second document starts here.'
        : `${error.message.replace(' in YAML stream', '')}.`,
    suggestion:
      SYNTAX_ADVICE[error.code] ??
      `Check the ${/\.json$/i.test(file) ? 'commas' : 'indentation, unusual spaces'}, brackets and quotes up to this line.`,
  }));
  if (problems.length > 0) throw problemsError(problems);
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw problemsError([{ file, message: `${messageOf(error)}.`, suggestion: 'Check its anchors and aliases.' }]);
  }
}

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Keep one of the two.',
  BLOCK_AS_IMPLICIT_KEY: 'Put text that holds ": " in quotes, or check the indentation.',
  MULTIPLE_DOCS: 'Remove the "---".',
};

function findNode(document: Document, path: Path): { node: unknown; offset: number } {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
  }
  return { node: isAlias(node) ? node.resolve(document) : node, offset };
}

/** What could not be passed on, or hashed, as JSON. */
function findUnusable(value: unknown, path: PropertyKey[]): Issue | undefined {
  const issue = (message: string): Issue => ({ path: [...path], message });
  if (typeof value === 'number' && !Number.isFinite(value)) return issue(`${formatPath(path)} is no finite number.`);
  if (typeof value === 'string' && !value.isWellFormed()) return issue(`${formatPath(path)} holds half a character.`);
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length >= MAX_DEPTH) return issue(`Values nest more than ${MAX_DEPTH} levels deep.`);
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    const found = findUnusable(part, path);
    path.pop();
    if (found) return found;
  }
  return undefined;
}
