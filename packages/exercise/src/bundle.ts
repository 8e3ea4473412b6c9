import { decodeText, encodeText, nest, parsePart, parseSource, subtree, type Tree, toJson } from '@exgen/files';
import { ExerciseSettings, type Finding, messageOf, type Problem, type Task } from '@exgen/protocol';

export interface Exercise {
  statement: string;
  starter: Tree;
  solution: Tree;
  tests: Tree;
  settings: ExerciseSettings;
}

/** What can be read of a bundle. Without `findings` it is whole. */
export interface BundleReading extends Omit<Exercise, 'statement' | 'settings'> {
  statement: string | undefined;
  settings: ExerciseSettings | undefined;
  findings: Finding[];
}

const STATEMENT = 'statement.md';
const SETTINGS = 'exercise.json';

const LANGUAGE_ALIASES = new Map([
  ['js', 'javascript'],
  ['ts', 'typescript'],
  ['py', 'python'],
  ['python3', 'python'],
  ['c++', 'cpp'],
]);

/** The parts that a candidate of this task must have and does not. */
export function missingParts(candidate: Tree, task: Task): string[] {
  const has = (part: string): boolean =>
    part.endsWith('/') ? subtree(candidate, part.slice(0, -1)).size > 0 : candidate.has(part);
  if (task === 'solution') return has('response.md') || has('solution/') ? [] : ['response.md'];
  const starter = hasInputFiles(subtree(candidate, 'tests')) ? [] : ['starter/'];
  return [STATEMENT, ...starter, 'solution/', 'tests/', SETTINGS].filter((part) => !has(part));
}

export function hasInputFiles(tests: Tree): boolean {
  return tests.keys().some((path) => path.endsWith('.in'));
}

export function readBundle(candidate: Tree): BundleReading {
  const findings: Finding[] = missingParts(candidate, 'exercise').map((part) => ({ message: `${part} is missing.` }));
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
    starter: subtree(candidate, 'starter'),
    solution: subtree(candidate, 'solution'),
    tests: subtree(candidate, 'tests'),
    settings: settingsText === undefined ? undefined : readSettings(settingsText, findings),
    findings,
  };
}

export function toBundle({ statement, starter, solution, tests, settings }: Exercise): Tree {
  return new Map([
    [STATEMENT, encodeText(statement)],
    [SETTINGS, encodeText(toJson(settings))],
    ...nest(starter, 'starter'),
    ...nest(solution, 'solution'),
    ...nest(tests, 'tests'),
  ]);
}

export function languageName(language: string): string {
  const name = language.trim().toLowerCase();
  return LANGUAGE_ALIASES.get(name) ?? name;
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
  findings.push(
    ...problems.map(({ file, line, message, suggestion }) => ({
      message: `${message} ${suggestion ?? ''}`.trim(),
      file,
      line,
    })),
  );
  return settings && { ...settings, language: languageName(settings.language) };
}
