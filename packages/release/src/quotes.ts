import { decodeText, type Tree } from '@exgen/files';

const WORD = /[^\s"'`=:,;()[\]{}<>]{6,}/g;
/** What a message would not say by chance, as it would "failed". */
const PECULIAR = /[\d_]|\p{L}[-/+@.]\p{L}|.\p{Lu}|.{16}/u;
const SHORTEST_LINE = 8;

/** Puts `...` where a text quotes a line, or a peculiar word, that is in `hidden` and not in `shown`. */
export function quoteScrubber(hidden: string, shown: string): (text: string) => string {
  const lines = [...new Set(hidden.split('\n').map((line) => line.trim()))].filter(
    ({ length }) => length >= SHORTEST_LINE,
  );
  const isHidden = (word: string): boolean => PECULIAR.test(word) && hidden.includes(word) && !shown.includes(word);
  return (text) =>
    lines
      .reduce(
        (rest, line) => (rest.includes(line) && !shown.includes(line) ? rest.replaceAll(line, '...') : rest),
        text,
      )
      .replace(WORD, (word) => (isHidden(word.replace(/[.!?…]+$/, '')) ? '...' : word));
}

/** The text of the files that a candidate is published without, and of all else that it has. */
export function splitFiles({ all, own }: { all: Tree; own: Tree }): { hidden: string[]; shown: string[] } {
  const texts = (isOwn: boolean): string[] =>
    [...all].flatMap(([path, content]) => (own.has(path) === isOwn ? (decodeText(content) ?? []) : []));
  return { hidden: texts(false), shown: [...all.keys(), ...texts(true)] };
}

/** Every string of a JSON value. */
export function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listStrings) : [];
}
