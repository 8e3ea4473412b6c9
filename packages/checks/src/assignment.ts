import { basename } from 'node:path';
import type { BundleReading } from '@exgen/exercise';
import {
  findLanguage,
  isWithin,
  type OutlinedFunction,
  readOutline,
  type Span,
  type Token,
  toolchainFor,
} from '@exgen/languages';
import {
  codeTokens,
  distinctWords,
  joinedText,
  readSources,
  refuseLargeSources,
  type Source,
  textFiles,
} from './sources.ts';

/** A `pass`, a `return null` or a `throw` with its message has no more tokens than this. */
const LONGEST_STUB = 15;
/** As many as `{ return 0; }` has. */
const LONGEST_DEFAULT = 5;

/** A function of the solution. */
export interface SolutionFunction extends OutlinedFunction {
  source: Source;
  /**
   * `given`: the starter has it as it is. `demanded`: the starter has a stub of it, or it is named for the student to
   * write. `unused`: only a demonstration calls it, or nothing. `chosen`: a helper, or a change to given code.
   */
  role: 'given' | 'demanded' | 'unused' | 'chosen';
  /** The starter's functions of this name. */
  inStarter: { source: Source; definition: OutlinedFunction }[];
}

/** What is left for the student to write. */
export interface Assignment {
  solution: Source[];
  /** Without spare files, which the solution lacks. */
  starter: Source[];
  functions: SolutionFunction[];
  /** This part of the solution is neither a demonstration nor dead code. */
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
  const starter = withoutExtraFiles(await readSources(bundle.starter, language), solution);
  const startsMain = solution.length > 0 && (await isStartedByTests(bundle));
  const isDemo = (source: Source, span: Span): boolean =>
    !startsMain && source.mains.some((main) => isWithin(span, main));

  const functions = classifyFunctions(solution, starter, statement, isDemo);
  const entries = distinctWords(joinedText(tests)).add('default');
  markUnused(functions, solution, startsMain ? entries.add('main') : entries, isDemo);

  const givenLines = new Set(starter.flatMap((source) => [...topLevelLines(source).values()]));
  const lines = new Map(solution.map((source) => [source, topLevelLines(source)]));
  const isLive = (source: Source, span: Span): boolean =>
    !isDemo(source, span) && enclosingFunction(functions, source, span)?.role !== 'unused';
  const isGiven = (source: Source, span: Span): boolean => {
    const fn = enclosingFunction(functions, source, span);
    if (fn) return fn.role === 'given';
    const line = source.tokens.find(({ end }) => end > span.start)?.line ?? 0;
    return givenLines.has(lines.get(source)?.get(line) ?? '');
  };
  return {
    solution,
    starter,
    functions,
    isLive,
    isOpen: (source, span) => isLive(source, span) && !isGiven(source, span),
  };
}

function classifyFunctions(
  solution: readonly Source[],
  starter: readonly Source[],
  statement: string,
  isDemo: Assignment['isLive'],
): SolutionFunction[] {
  const stubs = Map.groupBy(
    starter.flatMap((source) => source.functions.map((definition) => ({ source, definition }))),
    ({ definition }) => definition.qualifiedName,
  );
  const byName = Map.groupBy(
    solution.flatMap(({ functions }) => functions),
    ({ name }) => name,
  );
  return solution.flatMap((source) =>
    source.functions.map((definition): SolutionFunction => {
      const own = bodyTokens(source, definition);
      const all = stubs.get(definition.qualifiedName) ?? [];
      const overloads = source.functions.filter((each) => each.qualifiedName === definition.qualifiedName);
      // A stub beside a finished copy is the student's place, and the copy is a spare.
      const unfinished = all.filter((each) => isStub(each.source, each.definition, own.length));
      const inStarter = all.length > overloads.length && unfinished.length > 0 ? unfinished : all;
      const as = (role: SolutionFunction['role']): SolutionFunction => ({ ...definition, source, inStarter, role });
      if (inStarter.some((each) => joinText(bodyTokens(each.source, each.definition)) === joinText(own)))
        return as('given');
      if (isDemo(source, definition)) return as('unused');
      if (unfinished.length > 0) return as('demanded');
      const isNested = source.functions.some((outer) => outer !== definition && isWithin(definition, outer));
      // The statement names the method that overrides it.
      const isDefault = own.length <= LONGEST_DEFAULT && (byName.get(definition.name)?.length ?? 0) > 1;
      const isNamed =
        !isDefault && !meansAnother(definition, [...stubs.keys()]) && asCode(definition.name).test(statement);
      return as(all.length === 0 && !isNested && isNamed ? 'demanded' : 'chosen');
    }),
  );
}

/** The starter lays out this method's type without it, and has a method of that name in another. */
function meansAnother({ name, qualifiedName }: OutlinedFunction, inStarter: readonly string[]): boolean {
  const owner = qualifiedName.slice(0, -name.length);
  const siblings = inStarter.filter((each) => owner && each.startsWith(owner) && each !== owner + owner.slice(0, -1));
  return siblings.length > 0 && inStarter.some((each) => each.endsWith(`.${name}`));
}

/** A helper is in use if the tests name it, or code that is in use does. */
function markUnused(
  functions: SolutionFunction[],
  solution: readonly Source[],
  entries: ReadonlySet<string>,
  isDemo: Assignment['isLive'],
): void {
  const topLevel = solution.flatMap((source) => topLevelCode(source).filter((token) => !isDemo(source, token)));
  const named = new Set([...entries, ...topLevel.map(({ text }) => text)]);
  const waiting = new Set(functions.filter(({ role }) => role !== 'unused'));
  for (let size = -1; size !== waiting.size; ) {
    size = waiting.size;
    for (const fn of waiting) {
      if (fn.role === 'chosen' && !fn.isSpecial && !named.has(fn.name)) continue;
      waiting.delete(fn);
      for (const { text } of codeTokens(fn.source, fn)) named.add(text);
    }
  }
  for (const fn of waiting) fn.role = 'unused';
}

/** The tests run the program as a whole, rather than call into it. */
async function isStartedByTests({ settings, solution, tests }: BundleReading): Promise<boolean> {
  try {
    const exercise = settings && { settings, solution, tests };
    const toolchain = exercise && toolchainFor(exercise);
    if (exercise && (toolchain?.names.includes('io') || toolchain?.startsProgram?.(exercise))) return true;
  } catch {
    // The checks that run the tests report a framework that exgen lacks.
  }
  const { launchers = [], testRunners = [] } = findLanguage(settings?.language)?.syntax ?? {};
  for (const [path, text] of textFiles(tests).filter(([, each]) =>
    [...launchers, 'main'].some((word) => each.includes(word)),
  )) {
    const outline = await readOutline(path, text);
    const code = outline
      ? codeTokens(outline).filter((token) => !outline.mains.some((main) => isWithin(token, main)))
      : [];
    const callsMain = (at: number): boolean =>
      code[at + 1]?.text === '(' && !testRunners.includes(code[at - 2]?.text ?? '');
    if (code.some(({ text: word }, at) => launchers.includes(word) || (word === 'main' && callsMain(at)))) return true;
  }
  return false;
}

function withoutExtraFiles(starter: Source[], solution: readonly Source[]): Source[] {
  const shared = starter.filter(({ path }) => solution.some((each) => basename(each.path) === basename(path)));
  return shared.length > 0 ? shared : starter;
}

/** The outermost. */
export function enclosingFunction(
  functions: readonly SolutionFunction[],
  source: Source,
  span: Span,
): SolutionFunction | undefined {
  return functions.find((fn) => fn.source === source && isWithin(span, fn));
}

export function bodyTokens(source: Source, { bodyStart, end }: OutlinedFunction): Token[] {
  return codeTokens(source, { start: bodyStart, end });
}

export function isToDo({ kind, text }: Token): boolean {
  return (
    kind === 'comment' &&
    (/\b(TODO|FIXME)\b/.test(text) || /\b(todo:|your \w+ (goes )?here|implement (me|this))/i.test(text))
  );
}

function isStub(source: Source, definition: OutlinedFunction, solutionTokens: number): boolean {
  const { length } = bodyTokens(source, definition);
  const isMarked = source.tokens.some((token) => isWithin(token, definition) && isToDo(token));
  return isMarked || length <= LONGEST_STUB || length < solutionTokens / 2;
}

/** Matches the name where a statement shows it as code, and not as a word that happens to be spelled so. */
export function asCode(name: string): RegExp {
  const word = RegExp.escape(name);
  return new RegExp(`(\`|\\*\\*)(\\w+\\.)?${word}\\1|(?<![\\w$])${word}\\(`);
}

function joinText(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** The code outside of functions, without the names under which functions are stored. */
export function topLevelCode(source: Source): Token[] {
  const isPart = (token: Token, each: OutlinedFunction): boolean =>
    isWithin(token, each) || (token.line === each.line && token.text === each.name);
  return codeTokens(source).filter((token) => !source.functions.some((each) => isPart(token, each)));
}

function topLevelLines(source: Source): Map<number, string> {
  return new Map(
    [...Map.groupBy(topLevelCode(source), ({ line }) => line)].map(([line, tokens]) => [line, joinText(tokens)]),
  );
}
