import type { Comparison, ExerciseSettings } from '@exgen/protocol';
import { isPrintedNumber, statesTolerance, USUAL_TOLERANCES } from './numbers.ts';

const SPACE = /([ \t\n\r\v\f]+)/;
const LONGEST_QUOTE = 60;

/** The settings for one test: those of its innermost group, or else the exercise's. */
export function comparisonFor(compare: ExerciseSettings['compare'], test: string): Comparison {
  if (!compare) return {};
  if (compare === 'exact') return { space_sensitive: true, float_tolerance: null };
  if (compare === 'tokens') return byTokens({});
  const groups = Object.entries(compare.groups ?? {}).filter(([group]) => `${test}/`.startsWith(`${group}/`));
  return groups.sort(([a], [b]) => b.length - a.length)[0]?.[1] ?? compare;
}

/** As contest judges compare, wherever `stated` does not say otherwise. */
export function byTokens(stated: Comparison): Comparison {
  return { space_sensitive: false, ...(statesTolerance(stated) ? {} : USUAL_TOLERANCES), ...stated };
}

/** The first difference between an output and its answer, in words; undefined when there is none. */
export function compareOutput(output: Uint8Array, answer: Uint8Array, comparison: Comparison): string | undefined {
  // In Latin-1 each byte is one character, so bytes are compared.
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
  const compare = comparison.space_sensitive === undefined ? compareLines : compareTokens;
  return compare(text(output), text(answer), comparison);
}

function compareLines(output: string, answer: string, comparison: Comparison): string | undefined {
  const [got, wanted] = [visibleLines(output), visibleLines(answer)];
  for (const [index, line] of wanted.entries()) {
    const printed = got[index];
    if (printed === undefined) return `The output ends where line ${index + 1} of the answer has ${quote(line)}.`;
    if (printed === line) continue;
    const [theirs, ours] = [printed.split(SPACE), line.split(SPACE)];
    const at = ours.findIndex((part, place) => !matches(theirs[place] ?? '', part, comparison));
    if (at < 0 && theirs.length === ours.length) continue;
    const from = (parts: string[]): string => excerpt(parts, at < 0 ? ours.length : at);
    return `Line ${index + 1} of the answer has ${from(ours)}, and the output has ${from(theirs)}.`;
  }
  const extra = got.slice(wanted.length).find(Boolean);
  return extra === undefined ? undefined : `The output goes on after the answer, with ${quote(extra)}.`;
}

/** Without the white space that nobody can see: at the end of a line, and after the last one. */
function visibleLines(text: string): string[] {
  const lines = text.split('\n').map((line) => {
    let end = line.length;
    // `trimEnd` would also take the byte A0, in which many UTF-8 characters end.
    while (SPACE.test(line.charAt(end - 1))) end--;
    return line.slice(0, end);
  });
  return lines.slice(0, lines.findLastIndex(Boolean) + 1);
}

/** A line from its start, or from the part that differs if that would be cut off. */
function excerpt(parts: readonly string[], differing: number): string {
  const isFar = parts.slice(0, differing).join('').length > LONGEST_QUOTE / 2;
  return quote(isFar ? `...${parts.slice(differing - 1).join('')}` : parts.join(''));
}

function compareTokens(output: string, answer: string, comparison: Comparison): string | undefined {
  const counts = (part: string): boolean => part !== '' && (comparison.space_sensitive || !SPACE.test(part));
  const tokens = output.split(SPACE).filter(counts);
  let [index, line] = [0, 1];
  for (const part of answer.split(SPACE)) {
    if (counts(part)) {
      const token = tokens[index++];
      if (token === undefined) return `The output ends where line ${line} of the answer has ${quote(part)}.`;
      if (!matches(token, part, comparison))
        return `Line ${line} of the answer has ${quote(part)}, and the output has ${quote(token)}.`;
    }
    if (part.includes('\n')) line += part.split('\n').length - 1;
  }
  const extra = tokens[index];
  return extra === undefined ? undefined : `The output goes on after the answer, with ${quote(extra)}.`;
}

function matches(token: string, answer: string, comparison: Comparison): boolean {
  const fold = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return (
    token === answer ||
    isPrintedNumber(token, answer, comparison) ||
    (comparison.case_sensitive === false && fold(token) === fold(answer))
  );
}

function quote(text: string): string {
  const shown = Buffer.from(text.slice(0, LONGEST_QUOTE), 'latin1').toString();
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${shown}...` : shown);
}
