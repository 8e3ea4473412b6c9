import { isWithin } from '@exgen/languages';
import type { Finding } from '@exgen/protocol';
import { type Assignment, asCode, bodyOf, isToDo, type Piece } from '../assignment.ts';
import { type Word, weightOf, wordsOfTokens } from './words.ts';

const LEAST_WEIGHT = 8;
const UNFINISHED = /NotImplemented|UnsupportedOperation|not (yet )?implemented/i;
const ORDER =
  /(?<!\b(is|are|to|not) )\b(implement|write|complete|finish|fill in|create|define)\b[\w ,]{0,40}(`[^`]*`(,| and|, and) )*(`[\w .<>[\]]*)?$/i;
const GIFT =
  /\b(provided|supplied|already|(is|are) (given|complete|done|finished|ready|implemented)|for you|(not|n't|no) need|need not|not (change|modify|edit|touch))\b/i;
/** What opens a heading, an item of a list or a row of a table, up to the name in it. */
const LEAD = /^\s*(#+|[-*+|]|\d+[.)])\s*(\d+[.)]\s*)?[*`]*[\w .<>[\]]*[*`]*$/;

export interface LeftInPlace {
  finding: Finding;
  isSure: boolean;
}

/** Functions that the student is told to write, and that stand finished in the starter. */
export function leftInPlace(statement: string, { pieces }: Assignment): LeftInPlace[] {
  const lines = statement.split('\n').filter(({ length }) => length < 2000);
  const tasks = pieces.filter(({ role }) => role === 'demanded');
  const taskLeads = new Set(tasks.flatMap(({ name }) => mentionsOf(lines, name).flatMap(leadOf)));
  return pieces.flatMap((piece) => {
    const code = wordsOfTokens(bodyOf(piece.source, piece));
    if (weightOf(code) < LEAST_WEIGHT || piece.name === 'main') return [];
    return piece.namesakes.flatMap(({ source, definition }): LeftInPlace | [] => {
      const body = spell(wordsOfTokens(bodyOf(source, definition)));
      if (!body.includes(spell(code))) return [];
      const finding = {
        message: `The student is to write ${piece.qualifiedName}, and the solution's code stands here.`,
        file: `starter/${source.path}`,
        line: definition.line,
        end_line: definition.endLine,
        related: [{ file: `solution/${piece.source.path}`, line: piece.line }],
      };
      const inside = source.tokens.filter((token) => token.kind === 'comment' && isWithin(token, definition));
      const above = source.tokens.filter(
        ({ kind, line, text }) => kind === 'comment' && line + text.split('\n').length === definition.line,
      );
      // A note above it may be about something that is still missing.
      const aboutIt = above.filter(({ text }) => text.includes(piece.name) || /\b(this|implement\W*$)/i.test(text));
      if ([...inside, ...aboutIt].some(isToDo) || UNFINISHED.test(body.replace(spell(code), '')))
        return { finding, isSure: true };
      if (
        piece.role !== 'given' ||
        piece.isSpecial ||
        [...inside, ...above].some(({ text }) => GIFT.test(text) || /^\W*given/i.test(text))
      )
        return [];
      const mentions = mentionsOf(lines, piece.name);
      const isAnothers = tasks.some(({ name }) => name === piece.name);
      if (isAnothers || mentions.some(({ line }) => GIFT.test(line))) return [];
      if (mentions.some(({ before }) => ORDER.test(before) && !/\b(given|us(e|ing))\b[^.]*$/i.test(before)))
        return { finding, isSure: true };
      // It is listed just as the tasks are. Something else in the text may still say that it is given.
      const isListed = mentions.flatMap(leadOf).some((lead) => taskLeads.has(lead));
      const comments = source.tokens.flatMap(({ kind, text }) => (kind === 'comment' ? text : []));
      return isListed ? { finding, isSure: ![statement, ...comments].some((text) => GIFT.test(text)) } : [];
    });
  });
}

interface Mention {
  line: string;
  before: string;
}

function mentionsOf(lines: readonly string[], name: Piece['name']): Mention[] {
  const pattern = asCode(name);
  return lines.flatMap((line) => {
    const at = line.search(pattern);
    return at < 0 ? [] : { line, before: line.slice(Math.max(0, at - 200), at) };
  });
}

/** The kind of heading, item or row that is about the name. */
function leadOf({ before }: Mention): string | [] {
  const mark = before.length < 40 && !/\w \w+ /.test(before.replace(/`.*/, '')) ? LEAD.exec(before)?.[1] : undefined;
  return mark?.replace(/\d+/, '1') ?? [];
}

function spell(words: readonly Word[]): string {
  return ` ${words.map(({ text }) => text).join(' ')} `;
}
