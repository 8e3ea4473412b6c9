import { basename } from 'node:path';
import type { BundleReading } from '@exgen/exercise';
import { isWithin, type OutlinedFunction, readOutline, type Span, type Token, toolchainFor } from '@exgen/languages';
import { codeOf, joinedText, readSources, refuseLargeSources, type Source, textsOf, wordsOf } from './sources.ts';

/** A `pass`, a `return null` or a `throw` with its message has no more tokens than this. */
const LONGEST_STUB = 15;
/** As many as `{ return 0; }` has. */
const LONGEST_DEFAULT = 5;
const LAUNCHERS = ['subprocess', 'runpy', 'spawnSync', 'execSync', 'execFileSync', 'ProcessBuilder'];

/** A function of the solution. */
export interface Piece extends OutlinedFunction {
  source: Source;
  /**
   * `given`: the starter has it as it is. `demanded`: the starter has a stub of it, or it is named for the student to
   * write. `unused`: only a demonstration calls it, or nothing. `chosen`: a helper, or a change to given code.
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
  /** This part of the solution is no demonstration, and no dead code. */
  isLive(source: Source, span: Span): boolean;
  /** It is live, and not in the starter already. */
  isOpen(source: Source, span: Span): boolean;
}

export async function readAssignment(bundle: BundleReading): Promise<Assignment> {
  const { settings, statement = '', tests } = bundle;
  const language = settings?.language ?? '';
  refuseLargeSources({ solution: bundle.solution, starter: bundle.starter }, language);
  // A file that the tests replace never runs.
  const running = [...bundle.solution].filter(([path]) => settings?.mount || !tests.has(path));
  const solution = await readSources(new Map(running), language);
  const starter = withoutSpares(await readSources(bundle.starter, language), solution);
  const startsMain = solution.length > 0 && (await isStartedByTests(bundle));
  const isDemo = (source: Source, span: Span): boolean =>
    !startsMain && source.mains.some((main) => isWithin(span, main));

  const pieces = piecesOf(solution, starter, statement, isDemo);
  const entries = wordsOf(joinedText(tests)).add('default');
  markUnused(pieces, solution, startsMain ? entries.add('main') : entries, isDemo);

  const givenLines = new Set(starter.flatMap((source) => [...looseLines(source).values()]));
  const lines = new Map(solution.map((source) => [source, looseLines(source)]));
  const isLive = (source: Source, span: Span): boolean =>
    !isDemo(source, span) && pieceAround(pieces, source, span)?.role !== 'unused';
  const isGiven = (source: Source, span: Span): boolean => {
    const piece = pieceAround(pieces, source, span);
    if (piece) return piece.role === 'given';
    const line = source.tokens.find(({ end }) => end > span.start)?.line ?? 0;
    return givenLines.has(lines.get(source)?.get(line) ?? '');
  };
  return {
    solution,
    starter,
    pieces,
    isLive,
    isOpen: (source, span) => isLive(source, span) && !isGiven(source, span),
  };
}

function piecesOf(
  solution: readonly Source[],
  starter: readonly Source[],
  statement: string,
  isDemo: Assignment['isLive'],
): Piece[] {
  const stubs = Map.groupBy(
    starter.flatMap((source) => source.functions.map((definition) => ({ source, definition }))),
    ({ definition }) => definition.qualifiedName,
  );
  const byName = Map.groupBy(
    solution.flatMap(({ functions }) => functions),
    ({ name }) => name,
  );
  return solution.flatMap((source) =>
    source.functions.map((definition): Piece => {
      const own = bodyOf(source, definition);
      const all = stubs.get(definition.qualifiedName) ?? [];
      const overloads = source.functions.filter((each) => each.qualifiedName === definition.qualifiedName);
      // A stub beside a finished copy is the student's place, and the copy is a spare.
      const unfinished = all.filter((each) => isStub(each.source, each.definition, own.length));
      const namesakes = all.length > overloads.length && unfinished.length > 0 ? unfinished : all;
      const as = (role: Piece['role']): Piece => ({ ...definition, source, namesakes, role });
      if (namesakes.some((each) => spell(bodyOf(each.source, each.definition)) === spell(own))) return as('given');
      if (isDemo(source, definition)) return as('unused');
      if (unfinished.length > 0) return as('demanded');
      const isNested = source.functions.some((outer) => outer !== definition && isWithin(definition, outer));
      // The statement names the method that overrides it.
      const isDefault = own.length <= LONGEST_DEFAULT && (byName.get(definition.name)?.length ?? 0) > 1;
      return as(
        all.length === 0 && !isNested && !isDefault && asCode(definition.name).test(statement) ? 'demanded' : 'chosen',
      );
    }),
  );
}

/** A helper is in use if the tests name it, or code that is in use does. */
function markUnused(
  pieces: Piece[],
  solution: readonly Source[],
  entries: ReadonlySet<string>,
  isDemo: Assignment['isLive'],
): void {
  const loose = solution.flatMap((source) => looseCode(source).filter((token) => !isDemo(source, token)));
  const named = new Set([...entries, ...loose.map(({ text }) => text)]);
  const waiting = new Set(pieces.filter(({ role }) => role !== 'unused'));
  for (let size = -1; size !== waiting.size; ) {
    size = waiting.size;
    for (const piece of waiting) {
      if (piece.role === 'chosen' && !piece.isSpecial && !named.has(piece.name)) continue;
      waiting.delete(piece);
      for (const { text } of codeOf(piece.source, piece)) named.add(text);
    }
  }
  for (const piece of waiting) piece.role = 'unused';
}

/** The tests run the program as a whole, rather than call into it. */
async function isStartedByTests({ settings, solution, tests }: BundleReading): Promise<boolean> {
  try {
    if (settings && toolchainFor({ settings, solution, tests }).names.includes('io')) return true;
  } catch {
    // The checks that run the tests report a framework that exgen lacks.
  }
  for (const [path, text] of textsOf(tests).filter(([, each]) =>
    [...LAUNCHERS, 'main'].some((word) => each.includes(word)),
  )) {
    const outline = await readOutline(path, text);
    const code = outline ? codeOf(outline).filter((token) => !outline.mains.some((main) => isWithin(token, main))) : [];
    const callsMain = (at: number): boolean =>
      code[at + 1]?.text === '(' && !['unittest', 'pytest'].includes(code[at - 2]?.text ?? '');
    if (code.some(({ text: word }, at) => LAUNCHERS.includes(word) || (word === 'main' && callsMain(at)))) return true;
  }
  return false;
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

export function isToDo({ kind, text }: Token): boolean {
  return (
    kind === 'comment' &&
    (/\b(TODO|FIXME)\b/.test(text) || /\b(todo:|your \w+ (goes )?here|implement (me|this))/i.test(text))
  );
}

function isStub(source: Source, definition: OutlinedFunction, solutionTokens: number): boolean {
  const { length } = bodyOf(source, definition);
  const isMarked = source.tokens.some((token) => isWithin(token, definition) && isToDo(token));
  return isMarked || length <= LONGEST_STUB || length < solutionTokens / 2;
}

/** Matches the name where a statement shows it as code, and not as a word that happens to be spelled so. */
export function asCode(name: string): RegExp {
  const word = RegExp.escape(name);
  return new RegExp(`(\`|\\*\\*)(\\w+\\.)?${word}\\1|(?<![\\w$])${word}\\(`);
}

function spell(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** The code outside of functions, without the names under which functions are stored. */
export function looseCode(source: Source): Token[] {
  const isPart = (token: Token, each: OutlinedFunction): boolean =>
    isWithin(token, each) || (token.line === each.line && token.text === each.name);
  return codeOf(source).filter((token) => !source.functions.some((each) => isPart(token, each)));
}

function looseLines(source: Source): Map<number, string> {
  return new Map(
    [...Map.groupBy(looseCode(source), ({ line }) => line)].map(([line, tokens]) => [line, spell(tokens)]),
  );
}
