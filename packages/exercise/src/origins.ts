import type { Location } from '@exgen/protocol';

/** A part of a file that is joined from several, or cut out of a larger one. */
export interface Passage {
  text: string;
  /** The file that it comes from. None for what the reader made up. */
  origin?: string;
  /** Where it starts there. Default: 1. Null if its lines are not that file's, as when HTML became text. */
  line?: number | null;
  /** What people call the place, such as a cell, where they do not see its lines. */
  label?: string;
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

/** A finding's message and diff, with the label of its passage, and with `original` for the line that they name. */
export function rewordAmong(
  starts: readonly PassageStart[],
  { line, message, diff }: { line?: number | null; message?: string | null; diff?: string | null },
  original: number | null | undefined,
): { message?: string; diff?: string } {
  if (!line || !original) return {};
  const label = starts.findLast(({ start }) => start <= line)?.label;
  const shifted = (number: string): number => Math.max(1, Number(number) + original - line);
  return {
    ...(message && {
      message: (label ? `${label}: ` : '') + message.replace(new RegExp(` on line ${line}\\b`), ` on line ${original}`),
    }),
    ...(diff && {
      diff: diff.replace(
        /^@@ -(\d+)(\S*) \+(\d+)/gm,
        (_, from, size, to) => `@@ -${shifted(from)}${size} +${shifted(to)}`,
      ),
    }),
  };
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
