import { nest } from '@exgen/files';
import { isWithin } from '@exgen/languages';
import { count, ExgenError, type Finding, formatPercent } from '@exgen/protocol';
import { z } from 'zod';
import { type Assignment, bodyTokens, enclosingFunction, type SolutionFunction, topLevelCode } from '../assignment.ts';
import { defineCheck, NO_SOURCE } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { codeTokens, type Source, textFiles } from '../sources.ts';
import { leftInPlace } from './left-in-place.ts';
import { bestMatch, coverage } from './match.ts';
import { hasMoreWords, totalWeight, type Word, withoutMessages, wordsInText, wordsInTokens } from './words.ts';

/** By weight: less code than the first gives nothing away, and a function under the second is a leak only among others. */
const [LEAST_FRAGMENT, LEAST_FUNCTION] = [4, 8];
/** More than a hint: this share of a function of at least this weight. */
const [HINT_SHARE, LEAST_HINTED] = [0.6, 25];
/** Each takes some hundred bytes to compare. A picture in base64 has few. */
const MOST_WORDS = 300_000;

/** A function of the solution, or all of a file's code outside of functions. */
interface Fragment {
  name: string | undefined;
  /** A helper of the solution's own choice may well come from the statement's hints. */
  isDemanded: boolean;
  source: Source;
  line: number;
  code: Word[];
  /** What the starter does not have of it. */
  wanted: Set<Word>;
}

/** Is the solution there for the student to copy? */
export const noLeak = defineCheck({
  id: 'no-leak',
  summary: 'The starter or the statement gives the solution away.',
  isStatic: true,
  needs: ['demands'],
  options: {
    leak_share: z
      .number()
      .min(0)
      .max(1)
      .default(0.85)
      .describe('The share of a function that must be found for it to count as given away.'),
  },
  async run(context, { leak_share }) {
    const assignment = await context.assignment();
    if (assignment.solution.length === 0) return { status: 'skip', message: NO_SOURCE };
    if (hasMoreWords(context.bundle.statement ?? '', MOST_WORDS))
      throw new ExgenError(
        'input',
        `The statement has over ${count(MOST_WORDS, 'word')} and marks, the most that exgen reads.`,
      );
    const texts = studentTexts(context, assignment);
    // With the names of functions and classes free too, any run of calls would look like any other.
    const fixed = new Set(assignment.functions.flatMap(({ qualifiedName }) => qualifiedName.split('.')));
    const ownNames = new Set(assignment.solution.flatMap((source) => source.ownNames)).difference(fixed);
    const fragments = solutionFragments(assignment);
    const plainTexts = new Map<Word[], Word[]>();
    const found = fragments.flatMap((fragment) => {
      const weight = wantedWeight([fragment]);
      if (weight < LEAST_FRAGMENT) return [];
      const code = withoutMessages(fragment.code);
      const wanted = new Set(code.filter((word) => fragment.wanted.has(word)));
      const hasMessages = code.length < fragment.code.length && totalWeight([...wanted]) >= LEAST_FUNCTION;
      const matches = texts.flatMap(([file, words]) =>
        [
          bestMatch(fragment.code, fragment.wanted, ownNames, words),
          hasMessages && bestMatch(code, wanted, ownNames, plainTexts.getOrInsertComputed(words, withoutMessages)),
        ].flatMap((match) => (match ? { ...match, file } : [])),
      );
      const [best] = matches.sort((a, b) => b.share - a.share);
      return best ? { ...best, fragment, weight } : [];
    });
    const toFinding = ({ fragment, share, file, line, endLine }: (typeof found)[number]): Finding => ({
      message: `This is ${share < 1 ? `${formatPercent(share)} of ` : ''}the solution${fragment.name ? `'s ${fragment.name}` : ''}.`,
      file,
      line,
      end_line: endLine,
      related: [{ file: `solution/${fragment.source.path}`, line: fragment.line }],
    });

    const whole = found.filter(({ share }) => share >= leak_share);
    const isMost = 2 * wantedWeight(whole.map(({ fragment }) => fragment)) >= wantedWeight(fragments);
    const leaks = whole.filter(({ fragment, weight }) => isMost || (fragment.isDemanded && weight >= LEAST_FUNCTION));
    // In a program to debug or refactor, functions that stay as they are belong to the task.
    const left = context.case?.demands?.kind ? [] : leftInPlace(context.bundle.statement ?? '', assignment);
    const findings = [...leaks.map(toFinding), ...left.flatMap(({ finding, isSure }) => (isSure ? finding : []))];
    if (findings.length > 0) return { status: 'fail', message: 'The solution is given away.', findings };
    const hints = found.filter(
      ({ fragment, share, weight }) => fragment.name && share >= HINT_SHARE && weight >= LEAST_HINTED,
    );
    const warnings = [...hints.map(toFinding), ...left.map(({ finding }) => finding)];
    if (warnings.length > 0)
      return { status: 'warn', message: 'Part of the solution may be given away.', findings: warnings };
    return { status: 'pass', message: "The solution's code was not found in the starter or the statement." };
  },
});

function solutionFragments({ solution, starter, functions, isLive, isOpen }: Assignment): Fragment[] {
  const fragment = (fn: SolutionFunction | undefined, source: Source, code: Word[], given: Word[]): Fragment => {
    const covered = coverage(
      code.map(({ text }) => text),
      given.map(({ text }) => text),
    );
    return {
      name: fn?.qualifiedName,
      isDemanded: fn?.role === 'demanded',
      source,
      line: code[0]?.line ?? 1,
      code,
      wanted: new Set(code.filter((_, index) => !covered[index])),
    };
  };
  const bodies = functions
    .filter((fn) => isOpen(fn.source, fn) && enclosingFunction(functions, fn.source, fn) === fn)
    .map((fn) => {
      const given = fn.inStarter.flatMap(({ source, definition }) => bodyTokens(source, definition));
      return fragment(fn, fn.source, wordsInTokens(bodyTokens(fn.source, fn)), wordsInTokens(given));
    });
  const given = wordsInTokens(starter.flatMap((source) => codeTokens(source)));
  const scripts = solution.map((source) => {
    const topLevel = topLevelCode(source).filter((token) => isLive(source, token));
    return fragment(
      undefined,
      source,
      wordsInTokens(source.functions.length === 0 ? codeTokens(source) : topLevel),
      given,
    );
  });
  return [...bodies, ...scripts];
}

/** All that the student is handed, but for the code that the starter is there to provide. */
function studentTexts({ bundle }: CheckContext, { starter, functions }: Assignment): [file: string, words: Word[]][] {
  const readWords = (path: string, text: string, asCode: boolean): Word[] => {
    const source = starter.find((each) => `starter/${each.path}` === path);
    if (!source) return wordsInText(text, asCode);
    const provided = functions.flatMap(({ inStarter }) => inStarter.filter((each) => each.source === source));
    const rest = source.tokens.filter(
      (token) => token.kind === 'comment' || !provided.some(({ definition }) => isWithin(token, definition)),
    );
    return wordsInTokens(rest, asCode);
  };
  const texts: [string, string][] = [
    ['statement.md', bundle.statement ?? ''],
    ...textFiles(nest(bundle.starter, 'starter')),
  ];
  return texts.flatMap(([path, text]) =>
    [false, true].map((asCode): [string, Word[]] => [path, readWords(path, text, asCode)]),
  );
}

function wantedWeight(fragments: readonly Fragment[]): number {
  return totalWeight(fragments.flatMap(({ wanted }) => [...wanted]));
}
