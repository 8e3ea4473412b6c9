import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { summariseEvaluators } from '@exgen/analysis';
import { fileLines, parseJson, readSavedTree, readTree, type Tree } from '@exgen/files';
import { upgradeManifest, upgradeSummary } from '@exgen/migrations';
import { formatIssues, formatPath, messageOf, type Problem, parseWith } from '@exgen/protocol';
import type { z } from 'zod';
import { CATALOGUE } from './catalogue.ts';
import { candidatePath, DATA_FILES, FILES, OPTIONAL_FILES, type Release } from './contents.ts';
import { firstDifference } from './difference.ts';

/** Undefined when a file does not fit its schema; that is added to `problems`. */
export function readRelease(folder: string, problems: Problem[]): Release | undefined {
  const before = problems.length;
  const parts = Object.entries(DATA_FILES).map(([part, file]) => {
    const path = join(folder, file);
    if (OPTIONAL_FILES.includes(file) && !existsSync(path)) return [part, null];
    const schema = CATALOGUE[part as keyof Release].schema as z.ZodType;
    try {
      return [part, (file.endsWith('.jsonl') ? readRows : readDocument)(path, schema, problems)];
    } catch (error) {
      // Such as a value that nests too deep to be quoted.
      problems.push({ file, message: `It cannot be read: ${messageOf(error)}` });
      return [part, undefined];
    }
  });
  if (problems.length > before) return undefined;
  const release: Release = Object.fromEntries(parts);
  const stored = parseJson(readFileSync(join(folder, FILES.manifest), 'utf8'));
  return { ...release, summary: upgradeSummary(release.summary, stored, () => summariseEvaluators(release)) };
}

function readRows(path: string, schema: z.ZodType, problems: Problem[]): unknown[] {
  const parseRow = (text: string, index: number): unknown[] =>
    text === '' ? [] : [parse(schema, parseJson(text), { file: basename(path), line: index + 1 }, problems)];
  return [...fileLines(path).flatMap(parseRow)];
}

function readDocument(path: string, schema: z.ZodType, problems: Problem[]): unknown {
  const [file, stored] = [basename(path), parseJson(readFileSync(path, 'utf8'))];
  const value = file === FILES.manifest ? upgradeManifest(stored) : stored;
  const parsed = parse(schema, value, { file }, problems);
  // A schema fills in defaults and drops unknown fields, and either would hide an edit.
  const edited = parsed !== undefined && firstDifference(value, parsed);
  if (edited) problems.push({ file, message: `${formatPath(edited)} is missing, or is not a field of this file.` });
  return parsed;
}

function parse(schema: z.ZodType, value: unknown, place: Omit<Problem, 'message'>, problems: Problem[]): unknown {
  const parsed = parseWith(schema, value);
  if (parsed.ok) return parsed.value;
  problems.push({ ...place, message: value === undefined ? 'It is not JSON.' : formatIssues(parsed.issues) });
  return undefined;
}

/** Empty when the candidate is withheld, or has no file. */
export function readCandidate(folder: string, digest: string): Tree {
  const path = join(folder, candidatePath(digest));
  return existsSync(path) ? (readSavedTree(path, digest) ?? readTree(path)) : new Map();
}
