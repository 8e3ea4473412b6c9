import { basename } from 'node:path';
import type { BundleReading } from '@exgen/exercise';
import { type Construct, constructsIn, isTestFile, type Occurrence, readOutline, type Token } from '@exgen/languages';
import { type Assignment, bodyTokens } from '../assignment.ts';
import { codeTokens, textFiles } from '../sources.ts';
import { withoutPasted } from './words.ts';

/** `return 2 * n;` in braces has fewer tokens than this. */
const LONGEST_TRIVIAL = 8;
const LONGEST_SCRIPT = 60;
const [LONGEST_TEXT, MOST_TEST_FILES] = [50_000, 40];

/** Where the solution has each construct that its language has. Dead code has none. */
export type Constructs = Map<Construct, (Occurrence & { isOpen: boolean })[]>;

/** The texts of an exercise, each without what it copies from the brief. */
export interface ExerciseTexts {
  /** The statement, and the comments of the starter. */
  prose: string;
  /** The solution's tokens, with a space between them. */
  solution: string;
  tests: string;
  /** Its title, and the names of its files and functions. */
  names: string;
  /** The whole solution does one small step. */
  isTrivial: boolean;
}

export async function readConstructs({ solution, isLive, isOpen }: Assignment): Promise<Constructs> {
  const found = await constructsIn(new Map(solution.map(({ path, text }) => [path, text])));
  const live = (place: Occurrence) =>
    solution
      .filter((source) => source.path === place.path && isLive(source, place))
      .map((source) => ({ ...place, isOpen: isOpen(source, place) }));
  return new Map([...found].map(([construct, places]) => [construct, places.flatMap(live)]));
}

export async function readTexts(bundle: BundleReading, assignment: Assignment, brief: string): Promise<ExerciseTexts> {
  const { solution, starter, functions, isLive } = assignment;
  const own = (...parts: string[]): string => withoutPasted(parts.join('\n').slice(0, LONGEST_TEXT), brief);
  const spell = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');
  const live = solution.map((source) => codeTokens(source).filter((token) => isLive(source, token)));
  const used = functions.filter(({ role }) => role !== 'unused');
  // Not a framework's own files, nor its settings.
  const isTest = (path: string): boolean =>
    isTestFile(bundle.settings?.language ?? '', path) || /\.(?:in|ans|out)$/.test(path);
  const testFiles = textFiles(bundle.tests).filter(([path]) => isTest(path));
  const tests: string[] = [];
  for (const [path, text] of testFiles.slice(0, MOST_TEST_FILES)) {
    const outline = await readOutline(path, text);
    tests.push(outline ? spell(codeTokens(outline)) : text.slice(0, LONGEST_TEXT / MOST_TEST_FILES));
  }
  const statement = own(bundle.statement ?? '');
  const comments = starter.map(({ tokens }) => spell(tokens.filter(({ kind }) => kind === 'comment')));
  const [only, ...others] = used;
  const isExpression =
    !!only &&
    others.length === 0 &&
    bodyTokens(only.source, only).length <= LONGEST_TRIVIAL &&
    live.flat().length <= 4 * LONGEST_TRIVIAL;
  return {
    // A statement cannot make more of one short expression than it is.
    prose: isExpression ? '' : `${statement}\n${own(...comments)}`,
    solution: own(...(solution.length > 0 ? live.map(spell) : textFiles(bundle.solution).map(([, text]) => text))),
    tests: own(...tests),
    names: own(
      isExpression ? '' : (/^\s*#+ .*/.exec(statement)?.[0] ?? ''),
      ...solution.map(({ path }) => basename(path)),
      ...used.map(({ qualifiedName }) => qualifiedName),
    ),
    isTrivial: isExpression || (used.every(({ name }) => name === 'main') && isOneStep(live.flat())),
  };
}

/** A program that reads, does one sum, and prints. */
function isOneStep(tokens: readonly Token[]): boolean {
  const syntax = tokens.filter(({ kind }) => kind === 'syntax').map(({ text }) => text);
  const isPlain = !syntax.some((text) => /^(?:if|for|while|switch|match|\?|[<>]=?|[=!]=+)$/.test(text));
  return (
    isPlain &&
    tokens.length > 0 &&
    tokens.length <= LONGEST_SCRIPT &&
    syntax.filter((text) => /^[-+*/%]+$/.test(text)).length === 1
  );
}
