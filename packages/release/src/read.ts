import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileLines, parseJson, readTree, type Tree } from '@exgen/files';
import { upgradeManifest } from '@exgen/migrations';
import {
  AttemptRow,
  Calibration,
  Case,
  EvaluationRow,
  formatIssues,
  formatPath,
  messageOf,
  type Problem,
  PublicCase,
  PublicPlan,
  parseWith,
  Registration,
  ReleaseManifest,
  Summary,
  TryRow,
} from '@exgen/protocol';
import type { z } from 'zod';
import { candidatePath, FILES, type Release } from './contents.ts';
import { firstDifference } from './difference.ts';

/** Undefined when a file does not fit its schema; that is added to `problems`. */
export function readRelease(folder: string, problems: Problem[]): Release | undefined {
  const before = problems.length;
  const read = <T>(file: string, use: (path: string) => T): T => {
    try {
      return use(join(folder, file));
    } catch (error) {
      // Such as a value that nests too deep to be quoted.
      problems.push({ file, message: `It cannot be read: ${messageOf(error)}` });
      return undefined as T;
    }
  };
  const parse = <T>(schema: z.ZodType<T>, value: unknown, file: string, line?: number): T => {
    const parsed = parseWith(schema, value);
    if (parsed.ok) return parsed.value;
    problems.push({ file, line, message: value === undefined ? 'It is not JSON.' : formatIssues(parsed.issues) });
    return undefined as T;
  };
  const one = <T>(schema: z.ZodType<T>, file: string, upgrade = (value: unknown) => value): T =>
    read(file, (path) => {
      const value = upgrade(parseJson(readFileSync(path, 'utf8')));
      const parsed = parse(schema, value, file);
      // A schema fills in defaults and drops unknown fields, and either would hide an edit.
      const edited = parsed && firstDifference(value, parsed);
      if (edited) problems.push({ file, message: `${formatPath(edited)} is missing, or is not a field of this file.` });
      return parsed;
    });
  const lines = <T>(schema: z.ZodType<T>, file: string): T[] =>
    read(file, (path) => [
      ...fileLines(path).flatMap((text, index) =>
        text === '' ? [] : [parse(schema, parseJson(text), file, index + 1)],
      ),
    ]);
  const release = {
    manifest: one(ReleaseManifest, FILES.manifest, upgradeManifest),
    plan: one(PublicPlan, FILES.plan),
    cases: lines(PublicCase, FILES.cases),
    wholeCases: existsSync(join(folder, FILES.wholeCases)) ? lines(Case, FILES.wholeCases) : null,
    tries: lines(TryRow, FILES.tries),
    evaluations: lines(EvaluationRow, FILES.evaluations),
    attempts: lines(AttemptRow, FILES.attempts),
    summary: one(Summary, FILES.summary),
    calibration: existsSync(join(folder, FILES.calibration)) ? one(Calibration, FILES.calibration) : null,
    registration: existsSync(join(folder, FILES.registration)) ? one(Registration, FILES.registration) : null,
  };
  return problems.length === before ? release : undefined;
}

/** Empty when the candidate is withheld, or has no file. */
export function readCandidate(folder: string, digest: string): Tree {
  const path = join(folder, candidatePath(digest));
  return existsSync(path) ? readTree(path) : new Map();
}
