import type { Location } from '@exgen/protocol';

/** A part of a file that is joined from several, or cut out of a larger one. */
export interface Passage {
  text: string;
  /** The file that it comes from. None for what the reader made up. */
  origin?: string;
  /** Where it starts there. Default: 1. Null if its lines are not that file's, as when HTML became text. */
  line?: number | null;
}

/** The first line of a passage in the joined file, and where that is in the original. */
export interface PassageStart extends Omit<Passage, 'text'> {
  start: number;
}

/** Each passage starts on a line of its own. */
export function joinPassages(passages: readonly Passage[]): { text: string; starts: PassageStart[] } {
  const starts: PassageStart[] = [];
  let [text, start] = ['', 1];
  for (const { text: own, ...place } of passages.filter((passage) => passage.text !== '')) {
    const lines = own.endsWith('\n') ? own : `${own}\n`;
    starts.push({ start, ...place });
    text += lines;
    start += lines.split('\n').length - 1;
  }
  return { text, starts };
}

/** A whole file, without the white space around it. */
export function trimmedPassage(text: string, origin: string): Passage {
  return { text: text.trim(), origin, line: text.slice(0, text.length - text.trimStart().length).split('\n').length };
}

/** The place in the original. A line that the reader made up has only the `file` that is given. */
export function placeAmong(starts: readonly PassageStart[], { file, line, end_line }: Location): Location {
  const passageAt = (at: number): PassageStart | undefined => starts.findLast(({ start }) => start <= at);
  const passage = line ? passageAt(line) : undefined;
  if (!line || !passage?.origin || passage.line === null)
    return { file: passage?.origin ?? file, line: undefined, end_line: undefined };
  const shift = (passage.line ?? 1) - passage.start;
  const isWithin = end_line && passageAt(end_line) === passage;
  return { file: passage.origin, line: line + shift, end_line: isWithin ? end_line + shift : undefined };
}
