import type { Finding } from '@exgen/protocol';
import { type Assignment, bodyOf, isMarkedToDo, type Piece } from '../assignment.ts';
import { weightOf, wordsOfTokens } from './words.ts';

const LEAST_WEIGHT = 8;
const ORDER = /\b(implement|write|complete|finish|fill in)\b/i;
const GIFT = /\b(given|provided?|already|supplied|ready|done|us(e|es|ing)|call(s|ing)?|helper|like|not|existing)\b/i;
const UNFINISHED = /NotImplemented|UnsupportedOperation|not (yet )?implemented/i;

/** Functions that the student is told to write, and that stand finished in the starter. */
export function leftInPlace(statement: string, { pieces }: Assignment): Finding[] {
  return pieces.flatMap((piece) => {
    const code = bodyOf(piece.source, piece);
    if (weightOf(wordsOfTokens(code)) < LEAST_WEIGHT || piece.name === 'main') return [];
    const spelled = spell(wordsOfTokens(code));
    return piece.namesakes.flatMap(({ source, definition }) => {
      const body = spell(wordsOfTokens(bodyOf(source, definition)));
      if (!body.includes(spelled)) return [];
      const isMarked = isMarkedToDo(source, definition) || UNFINISHED.test(body.replace(spelled, ''));
      if (!isMarked && !(piece.role === 'given' && isOrdered(statement, piece))) return [];
      return {
        message: `The student is to write ${piece.qualifiedName}, and the solution's code stands here.`,
        file: `starter/${source.path}`,
        line: definition.line,
        end_line: definition.endLine,
        related: [{ file: `solution/${piece.source.path}`, line: piece.line }],
      };
    });
  });
}

/** Some sentence tells the student to write it, and none says that it is there already. */
function isOrdered(statement: string, { name, isSpecial }: Piece): boolean {
  const asCode = new RegExp(`\`[^\`\\n]*(?<![\\w$])${RegExp.escape(name)}[\`(]`);
  const sentences = statement
    .split(/(?<=[.!?])\s+|\n\s*\n|\n(?=\s*([-*#|]|\d+\.))/)
    .filter((each) => each && asCode.test(each));
  const prose = sentences.map((sentence) => sentence.replace(/`[^`]*`/g, ''));
  return !isSpecial && prose.some((each) => ORDER.test(each)) && !prose.some((each) => GIFT.test(each));
}

function spell(words: readonly { text: string }[]): string {
  return ` ${words.map(({ text }) => text).join(' ')} `;
}
