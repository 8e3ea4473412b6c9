import { reasoningLength } from '@exgen/llm';

export interface Folded {
  title: string;
  text: string;
  isCut: boolean;
}

interface Reply {
  answer: string;
  firstLine: number;
  folded?: Folded;
}

const LONGEST_FOLDED = 100_000;

/** Parts a reply into its answer and its reasoning. Of a long one that marks no reasoning, the answer is its end. */
export function splitReply(reply: string, room: { characters: number; lines: number }): Reply {
  const reasoning = reasoningLength(reply);
  const start =
    reasoning > 0 ? reasoning + (/^\s*\n/.exec(reply.slice(reasoning))?.[0].length ?? 0) : endThatFits(reply, room);
  if (start === 0) return { answer: reply, firstLine: 1 };
  const before = reply.slice(0, start);
  const text = before.slice(0, Math.min(LONGEST_FOLDED, room.characters)).toWellFormed();
  return {
    answer: reply.slice(start),
    firstLine: before.split('\n').length,
    folded: { title: reasoning > 0 ? 'Reasoning' : 'The start of the reply', text, isCut: text.length < start },
  };
}

/** Where it starts: with a line, if it can. */
function endThatFits(reply: string, { characters, lines }: { characters: number; lines: number }): number {
  const end = reply.slice(-Math.floor(characters)).split('\n').slice(-Math.floor(lines)).join('\n');
  const start = reply.length - end.length;
  return start === 0 || reply[start - 1] === '\n' ? start : start + end.indexOf('\n') + 1;
}
