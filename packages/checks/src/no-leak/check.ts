import { nest } from '@exgen/files';
import { isWithin } from '@exgen/languages';
import { type Finding, formatPercent } from '@exgen/protocol';
import { z } from 'zod';
import { type Assignment, bodyOf, looseCode, type Piece, pieceAround } from '../assignment.ts';
import { defineCheck } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { codeOf, type Source, textsOf } from '../sources.ts';
import { leftInPlace } from './left-in-place.ts';
import { bestMatch, coverage } from './match.ts';
import { type Word, weightOf, wordsOfText, wordsOfTokens } from './words.ts';

/** By weight: less code than the first is no secret, and a function under the second is a leak only among others. */
const [LEAST_SECRET, LEAST_FUNCTION] = [4, 8];
/** More than a hint: this share of a function of at least this weight. */
const [HINT_SHARE, LEAST_HINTED] = [0.6, 25];

/** A function of the solution, or all of a file's code outside of functions. */
interface Secret {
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
    if (assignment.solution.length === 0)
      return { status: 'skip', message: 'The solution has nothing that exgen can read.' };
    const places = placesOf(context, assignment);
    // With the names of functions and classes free too, any run of calls would look like any other.
    const fixed = new Set(assignment.pieces.flatMap(({ qualifiedName }) => qualifiedName.split('.')));
    const ownNames = new Set(assignment.solution.flatMap((source) => source.ownNames)).difference(fixed);
    const secrets = secretsOf(assignment);
    const found = secrets.flatMap((secret) => {
      const weight = wantedWeight([secret]);
      if (weight < LEAST_SECRET) return [];
      const matches = places.flatMap(([file, words]) => {
        const match = bestMatch(secret.code, secret.wanted, ownNames, words);
        return match ? { ...match, file } : [];
      });
      const [best] = matches.sort((a, b) => b.share - a.share);
      return best ? { ...best, secret, weight } : [];
    });
    const findingOf = ({ secret, share, file, line, endLine }: (typeof found)[number]): Finding => ({
      message: `This is ${share < 1 ? `${formatPercent(share)} of ` : ''}the solution${secret.name ? `'s ${secret.name}` : ''}.`,
      file,
      line,
      end_line: endLine,
      related: [{ file: `solution/${secret.source.path}`, line: secret.line }],
    });

    const whole = found.filter(({ share }) => share >= leak_share);
    const isMost = 2 * wantedWeight(whole.map(({ secret }) => secret)) >= wantedWeight(secrets);
    const leaks = whole.filter(({ secret, weight }) => isMost || (secret.isDemanded && weight >= LEAST_FUNCTION));
    const left = leftInPlace(context.bundle.statement ?? '', assignment);
    const findings = [...leaks.map(findingOf), ...left.flatMap(({ finding, isSure }) => (isSure ? finding : []))];
    if (findings.length > 0) return { status: 'fail', message: 'The solution is given away.', findings };
    const hints = found.filter(
      ({ secret, share, weight }) => secret.name && share >= HINT_SHARE && weight >= LEAST_HINTED,
    );
    const doubts = [...hints.map(findingOf), ...left.map(({ finding }) => finding)];
    if (doubts.length > 0)
      return { status: 'warn', message: 'Part of the solution may be given away.', findings: doubts };
    return { status: 'pass', message: 'Neither the starter nor the statement gives the solution away.' };
  },
});

function secretsOf({ solution, starter, pieces, isLive, isOpen }: Assignment): Secret[] {
  const secret = (piece: Piece | undefined, source: Source, code: Word[], given: Word[]): Secret => {
    const covered = coverage(
      code.map(({ text }) => text),
      given.map(({ text }) => text),
    );
    return {
      name: piece?.qualifiedName,
      isDemanded: piece?.role === 'demanded',
      source,
      line: code[0]?.line ?? 1,
      code,
      wanted: new Set(code.filter((_, index) => !covered[index])),
    };
  };
  const functions = pieces
    .filter((piece) => isOpen(piece.source, piece) && pieceAround(pieces, piece.source, piece) === piece)
    .map((piece) => {
      const given = piece.namesakes.flatMap(({ source, definition }) => bodyOf(source, definition));
      return secret(piece, piece.source, wordsOfTokens(bodyOf(piece.source, piece)), wordsOfTokens(given));
    });
  const given = wordsOfTokens(starter.flatMap((source) => codeOf(source)));
  const scripts = solution.map((source) => {
    const loose = looseCode(source).filter((token) => isLive(source, token));
    return secret(undefined, source, wordsOfTokens(source.functions.length === 0 ? codeOf(source) : loose), given);
  });
  return [...functions, ...scripts];
}

/** All that the student is handed, but for the code that the starter is there to provide. */
function placesOf({ bundle }: CheckContext, { starter, pieces }: Assignment): [file: string, words: Word[]][] {
  const wordsOf = (path: string, text: string, asCode: boolean): Word[] => {
    const source = starter.find((each) => `starter/${each.path}` === path);
    if (!source) return wordsOfText(text, asCode);
    const provided = pieces.flatMap(({ namesakes }) => namesakes.filter((each) => each.source === source));
    const rest = source.tokens.filter(
      (token) => token.kind === 'comment' || !provided.some(({ definition }) => isWithin(token, definition)),
    );
    return wordsOfTokens(rest, asCode);
  };
  const texts: [string, string][] = [
    ['statement.md', bundle.statement ?? ''],
    ...textsOf(nest(bundle.starter, 'starter')),
  ];
  return texts.flatMap(([path, text]) =>
    [false, true].map((asCode): [string, Word[]] => [path, wordsOf(path, text, asCode)]),
  );
}

function wantedWeight(secrets: readonly Secret[]): number {
  return weightOf(secrets.flatMap(({ wanted }) => [...wanted]));
}
