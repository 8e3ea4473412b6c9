import { basename } from 'node:path';
import type { BundleReading } from '@exgen/exercise';
import { isWithin, type OutlinedFunction, type Span, type Token } from '@exgen/syntax';
import { toolchainFor } from '@exgen/toolchains';
import { codeOf, readSources, type Source, textsOf, wordsOf } from './sources.ts';

/** A `pass`, a `return null` or a `throw` with its message has no more tokens than this. */
const LONGEST_STUB = 15;
const TO_DO = /\b(todo|fixme|your code|implement (me|this)|write your)\b/i;

/** A function of the solution. */
export interface Piece extends OutlinedFunction {
  source: Source;
  /**
   * `given`: the starter has it as it is. `demanded`: the starter has a stub of it, or it is named for the student to
   * write. `unused`: nothing calls it, or it only shows the program off. `chosen`: a helper, or a change to given code.
   */
  role: 'given' | 'demanded' | 'unused' | 'chosen';
  /** The starter's functions of this name. */
  namesakes: { source: Source; definition: OutlinedFunction }[];
}

/** What is left for the student to write. */
export interface Assignment {
  solution: Source[];
  /** Without spare files, which the solution lacks. */
  starter: Source[];
  pieces: Piece[];
  /** The tests start the program, rather than call into it. */
  isIo: boolean;
  /** This part of the solution is neither in the starter already, nor beside the point. */
  isOpen(source: Source, span: Span): boolean;
}

export async function readAssignment(bundle: BundleReading): Promise<Assignment> {
  const { settings, statement = '', tests } = bundle;
  const language = settings?.language ?? '';
  // A file that the tests replace never runs.
  const running = [...bundle.solution].filter(([path]) => settings?.mount || !tests.has(path));
  const solution = await readSources(new Map(running), language);
  const starter = withoutSpares(await readSources(bundle.starter, language), solution);
  const isIo = solution.length > 0 && usesIo(bundle);
  const testWords = wordsOf(
    textsOf(tests)
      .map(([, text]) => text)
      .join('\n'),
  );
  const mentions = Map.groupBy(
    solution.flatMap((source) => codeOf(source)),
    ({ text }) => text,
  );
  const startsMain = isIo || testWords.has('main') || ['subprocess', 'runpy'].some((word) => testWords.has(word));

  const roleOf = (source: Source, definition: OutlinedFunction, namesakes: Piece['namesakes']): Piece['role'] => {
    const { name } = definition;
    const own = bodyOf(source, definition);
    if (namesakes.some((each) => spell(bodyOf(each.source, each.definition)) === spell(own))) return 'given';
    if (!startsMain && source.mains.some((main) => isWithin(definition, main))) return 'unused';
    if (namesakes.some((each) => isStub(each.source, each.definition, own.length))) return 'demanded';
    const isNested = source.functions.some((outer) => outer !== definition && isWithin(definition, outer));
    if (namesakes.length === 0 && !isNested && asksFor(statement, name)) return 'demanded';
    const isUsed = definition.isSpecial || testWords.has(name) || (mentions.get(name)?.length ?? 0) > 1;
    return isUsed || name === 'main' || name === 'default' ? 'chosen' : 'unused';
  };
  const stubs = Map.groupBy(
    starter.flatMap((source) => source.functions.map((definition) => ({ source, definition }))),
    ({ definition }) => definition.qualifiedName,
  );
  const pieces = solution.flatMap((source) =>
    source.functions.map((definition) => {
      const all = stubs.get(definition.qualifiedName) ?? [];
      const overloads = source.functions.filter((each) => each.qualifiedName === definition.qualifiedName);
      // A stub beside a finished copy is the student's place, and the copy is a spare.
      const unfinished = all.filter((each) => isStub(each.source, each.definition, bodyOf(source, definition).length));
      const namesakes = all.length > overloads.length && unfinished.length > 0 ? unfinished : all;
      return { ...definition, source, namesakes, role: roleOf(source, definition, namesakes) };
    }),
  );
  const givenLines = new Set(starter.flatMap((source) => [...looseLines(source).values()]));
  const lines = new Map(solution.map((source) => [source, looseLines(source)]));
  return {
    solution,
    starter,
    pieces,
    isIo,
    isOpen(source, span) {
      if (!startsMain && source.mains.some((main) => isWithin(span, main))) return false;
      const piece = pieceAround(pieces, source, span);
      if (piece) return piece.role === 'demanded' || piece.role === 'chosen';
      const line = source.tokens.find(({ end }) => end > span.start)?.line ?? 0;
      return !givenLines.has(lines.get(source)?.get(line) ?? '');
    },
  };
}

function withoutSpares(starter: Source[], solution: readonly Source[]): Source[] {
  const shared = starter.filter(({ path }) => solution.some((each) => basename(each.path) === basename(path)));
  return shared.length > 0 ? shared : starter;
}

/** The outermost. */
export function pieceAround(pieces: readonly Piece[], source: Source, span: Span): Piece | undefined {
  return pieces.find((piece) => piece.source === source && isWithin(span, piece));
}

export function bodyOf(source: Source, { bodyStart, end }: OutlinedFunction): Token[] {
  return codeOf(source, { start: bodyStart, end });
}

export function isMarkedToDo({ tokens }: Source, definition: OutlinedFunction): boolean {
  return tokens.some((token) => token.kind === 'comment' && isWithin(token, definition) && TO_DO.test(token.text));
}

function isStub(source: Source, definition: OutlinedFunction, solutionTokens: number): boolean {
  const { length } = bodyOf(source, definition);
  return isMarkedToDo(source, definition) || length <= LONGEST_STUB || length < solutionTokens / 2;
}

/** The statement shows it as code, and not as a word that happens to be its name. */
function asksFor(statement: string, name: string): boolean {
  const word = RegExp.escape(name);
  return new RegExp(`\`(\\w+\\.)?${word}\`|(?<![\\w$])${word}\\(`).test(statement);
}

function usesIo({ settings, solution, tests }: BundleReading): boolean {
  try {
    return settings !== undefined && toolchainFor({ settings, solution, tests }).frameworks.includes('io');
  } catch {
    // The checks that run the tests report a framework that exgen lacks.
    return false;
  }
}

function spell(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** The code outside of functions, by line. */
function looseLines(source: Source): Map<number, string> {
  const loose = codeOf(source).filter((token) => !source.functions.some((each) => isWithin(token, each)));
  return new Map([...Map.groupBy(loose, ({ line }) => line)].map(([line, tokens]) => [line, spell(tokens)]));
}
