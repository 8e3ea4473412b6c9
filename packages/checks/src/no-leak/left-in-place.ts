import { isWithin } from '@exgen/languages';
import type { Finding } from '@exgen/protocol';
import { type Assignment, asCode, bodyTokens, isToDo, type SolutionFunction } from '../assignment.ts';
import { totalWeight, type Word, wordsInTokens } from './words.ts';

const LEAST_WEIGHT = 8;
const UNFINISHED = /NotImplemented|UnsupportedOperation|not (yet )?implemented/i;
const INSTRUCTION =
  /(?<!\b(is|are|to|not) )\b(implement|write|complete|finish|fill in|create|define)\b[\w ,]{0,40}(`[^`]*`(,| and|, and) )*(`[\w .<>[\]]*)?$/i;
const PROVIDED =
  /\b(provided|supplied|already|(is|are) (given|complete|done|finished|ready|implemented)|for you|(not|n't|no) need|need not|not (change|modify|edit|touch))\b/i;
/** What opens a heading, an item of a list or a row of a table, up to the name in it. */
const LEAD = /^\s*(#+|[-*+|]|\d+[.)])\s*(\d+[.)]\s*)?[*`]*[\w .<>[\]]*[*`]*$/;

interface LeftInPlace {
  finding: Finding;
  isSure: boolean;
}

/** Functions that the student is told to write, and that stand finished in the starter. */
export function leftInPlace(statement: string, { functions }: Assignment): LeftInPlace[] {
  const lines = statement.split('\n').filter(({ length }) => length < 2000);
  const tasks = functions.filter(({ role }) => role === 'demanded');
  const taskLeads = new Set(tasks.flatMap(({ name }) => findMentions(lines, name).flatMap(listMarker)));
  return functions.flatMap((fn) => {
    const code = wordsInTokens(bodyTokens(fn.source, fn));
    if (totalWeight(code) < LEAST_WEIGHT || fn.name === 'main') return [];
    return fn.inStarter.flatMap(({ source, definition }): LeftInPlace | [] => {
      const body = joinText(wordsInTokens(bodyTokens(source, definition)));
      if (!body.includes(joinText(code))) return [];
      const finding = {
        message: `The student is to write ${fn.qualifiedName}, and the solution's code stands here.`,
        file: `starter/${source.path}`,
        line: definition.line,
        end_line: definition.endLine,
        related: [{ file: `solution/${fn.source.path}`, line: fn.line }],
      };
      const inside = source.tokens.filter((token) => token.kind === 'comment' && isWithin(token, definition));
      const above = source.tokens.filter(
        ({ kind, line, text }) => kind === 'comment' && line + text.split('\n').length === definition.line,
      );
      // A note above it may be about something that is still missing.
      const aboutIt = above.filter(({ text }) => text.includes(fn.name) || /\b(this|implement\W*$)/i.test(text));
      if ([...inside, ...aboutIt].some(isToDo) || UNFINISHED.test(body.replace(joinText(code), '')))
        return { finding, isSure: true };
      if (
        fn.role !== 'given' ||
        fn.isSpecial ||
        [...inside, ...above].some(({ text }) => PROVIDED.test(text) || /^\W*given/i.test(text))
      )
        return [];
      const mentions = findMentions(lines, fn.name);
      const isAnothers = tasks.some(({ name }) => name === fn.name);
      if (isAnothers || mentions.some(({ line }) => PROVIDED.test(line))) return [];
      if (mentions.some(({ before }) => INSTRUCTION.test(before) && !/\b(given|us(e|ing))\b[^.]*$/i.test(before)))
        return { finding, isSure: true };
      // It is listed just as the tasks are. Something else in the text may still say that it is given.
      const isListed = mentions.flatMap(listMarker).some((lead) => taskLeads.has(lead));
      const comments = source.tokens.flatMap(({ kind, text }) => (kind === 'comment' ? text : []));
      return isListed ? { finding, isSure: ![statement, ...comments].some((text) => PROVIDED.test(text)) } : [];
    });
  });
}

interface Mention {
  line: string;
  before: string;
}

function findMentions(lines: readonly string[], name: SolutionFunction['name']): Mention[] {
  const pattern = asCode(name);
  return lines.flatMap((line) => {
    const at = line.search(pattern);
    return at < 0 ? [] : { line, before: line.slice(Math.max(0, at - 200), at) };
  });
}

/** The kind of heading, item or row that is about the name. */
function listMarker({ before }: Mention): string | [] {
  const mark = before.length < 40 && !/\w \w+ /.test(before.replace(/`.*/, '')) ? LEAD.exec(before)?.[1] : undefined;
  return mark?.replace(/\d+/, '1') ?? [];
}

function joinText(words: readonly Word[]): string {
  return ` ${words.map(({ text }) => text).join(' ')} `;
}
