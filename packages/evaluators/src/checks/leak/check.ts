import { type Finding, formatPercent } from '@exgen/protocol';
import { isWithin } from '@exgen/syntax';
import { type Assignment, bodyOf, type Piece, pieceAround } from '../assignment.ts';
import { codeOf, type Source, textsOf } from '../sources.ts';
import type { ExerciseCheck, Subject } from '../subject.ts';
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
export const noLeak: ExerciseCheck = {
  id: 'no-leak',
  async run(subject) {
    const assignment = await subject.assignment();
    if (assignment.solution.length === 0)
      return { status: 'skip', message: 'The solution has nothing that exgen can read.' };
    const places = placesOf(subject, assignment);
    const ownNames = new Set(assignment.solution.flatMap((source) => source.ownNames));
    const secrets = secretsOf(assignment);
    const found = secrets.flatMap((secret) => {
      const weight = weightOf([...secret.wanted]);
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

    const whole = found.filter(({ share }) => share >= subject.thresholds.leak_share);
    const isMost =
      2 * sum(whole.map(({ weight }) => weight)) >= sum(secrets.map(({ wanted }) => weightOf([...wanted])));
    const leaks = whole.filter(({ secret, weight }) => isMost || (secret.isDemanded && weight >= LEAST_FUNCTION));
    const findings = [...leaks.map(findingOf), ...leftInPlace(subject.bundle.statement ?? '', assignment)];
    if (findings.length > 0) return { status: 'fail', message: 'The solution is given away.', findings };
    const hints = found.filter(
      ({ secret, share, weight }) => secret.name && share >= HINT_SHARE && weight >= LEAST_HINTED,
    );
    if (hints.length > 0)
      return { status: 'warn', message: 'Much of the solution is shown.', findings: hints.map(findingOf) };
    return { status: 'pass', message: 'Neither the starter nor the statement gives the solution away.' };
  },
};

function secretsOf({ solution, starter, pieces, isOpen }: Assignment): Secret[] {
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
    const loose = codeOf(source).filter(
      (token) => !pieceAround(pieces, source, token) && !source.mains.some((main) => isWithin(token, main)),
    );
    const isScript = source.functions.length === 0;
    return secret(undefined, source, wordsOfTokens(isScript ? codeOf(source) : loose), given);
  });
  return [...functions, ...scripts];
}

/** All that the student is handed, but for the code that the starter is there to provide. */
function placesOf({ bundle }: Subject, { starter, pieces }: Assignment): [file: string, words: Word[]][] {
  const handed = textsOf(bundle.starter).map(([path, text]): [string, Word[]] => {
    const source = starter.find((each) => each.path === path);
    if (!source) return [`starter/${path}`, wordsOfText(text)];
    const provided = pieces.flatMap(({ namesakes }) => namesakes.filter((each) => each.source === source));
    const rest = source.tokens.filter(
      (token) => token.kind === 'comment' || !provided.some(({ definition }) => isWithin(token, definition)),
    );
    return [`starter/${path}`, wordsOfTokens(rest)];
  });
  return [['statement.md', wordsOfText(bundle.statement ?? '')], ...handed];
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
