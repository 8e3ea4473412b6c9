import { basename } from 'node:path';
import { decodeText, parsePart, parseSource, subtree, type Tree } from '@exgen/files';
import { hasInputFiles, languageName, normaliseSources, type Testable } from '@exgen/languages';
import { ExerciseSettings, ExgenError, type Finding, messageOf, type Problem, type Task } from '@exgen/protocol';

export interface Exercise extends Testable {
  statement: string;
  starter: Tree;
}

/** What can be read of a bundle. Without `findings` it is whole. Its sources are UTF-8, so that an edit garbles none. */
export interface BundleReading extends Omit<Exercise, 'statement' | 'settings'> {
  statement: string | undefined;
  settings: ExerciseSettings | undefined;
  findings: Finding[];
}

/** What a format may not have. */
export type Part = 'statement' | 'starter' | 'solution';

export const STATEMENT = 'statement.md';
export const SETTINGS = 'exercise.json';

/** The parts that a candidate of this task must have and does not. */
export function missingParts(candidate: Tree, task: Task): string[] {
  const has = (part: string): boolean =>
    part.endsWith('/') ? subtree(candidate, part.slice(0, -1)).size > 0 : candidate.has(part);
  if (task === 'solution') return has('response.md') || has('solution/') ? [] : ['response.md'];
  const starter = hasInputFiles(subtree(candidate, 'tests')) ? [] : ['starter/'];
  return [STATEMENT, ...starter, 'solution/', 'tests/', SETTINGS].filter((part) => !has(part));
}

/** `lacks` comes from the reader of a format, and never from the bundle: no candidate can excuse itself. */
export function readBundle(candidate: Tree, lacks: ReadonlySet<Part> = new Set()): BundleReading {
  const findings: Finding[] = missingParts(candidate, 'exercise')
    .filter((path) => !lacks.values().some((part) => path.startsWith(part)))
    .map((path) => ({ message: `${path} is missing.` }));
  const textOf = (file: string): string | undefined => {
    const bytes = candidate.get(file);
    const text = bytes && decodeText(bytes);
    if (bytes && text === undefined) findings.push({ message: 'It is not a text file.', file });
    return text;
  };
  const statement = textOf(STATEMENT);
  const settingsText = textOf(SETTINGS);
  return {
    statement,
    starter: normaliseSources(subtree(candidate, 'starter')),
    solution: normaliseSources(subtree(candidate, 'solution')),
    tests: normaliseSources(subtree(candidate, 'tests')),
    settings: settingsText === undefined ? undefined : readSettings(settingsText, findings),
    findings,
  };
}

export function readTestable(bundle: Tree): Testable {
  const { settings, solution, tests } = readBundle(bundle);
  if (!settings) throw new ExgenError('input', 'It has no settings that can be read.');
  return { settings, solution, tests };
}

/** The files of a known program: a folder's, or one file under its own name. */
export function programAt(bundle: Tree, path: string): Tree {
  const file = bundle.get(path);
  return file ? new Map([[basename(path), file]]) : subtree(bundle, path.replace(/\/$/, ''));
}

function readSettings(text: string, findings: Finding[]): ExerciseSettings | undefined {
  const problems: Problem[] = [];
  let settings: ExerciseSettings | undefined;
  try {
    // The source reader would also take YAML, which no platform would.
    JSON.parse(text);
    settings = parsePart(parseSource(text, SETTINGS), [], ExerciseSettings, problems);
  } catch (error) {
    problems.push({ file: SETTINGS, message: `It is not valid JSON (${messageOf(error)}).` });
  }
  for (const { file, line, message, suggestion = '' } of problems)
    findings.push({ message: `${message} ${suggestion}`.trim(), file, line });
  return settings && { ...settings, language: languageName(settings.language) };
}
