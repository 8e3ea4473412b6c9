// A command such as "ADD nut 5" keeps its keyword and the kinds of its other words.
import type { Material } from './material.ts';
import { WORDS } from './words.ts';

/** Whether each text starts with a keyword, of which the solution names some, and has a few words after it. */
export function areCommands(texts: readonly string[], named: readonly string[]): boolean {
  const rows = texts.map((text) => text.split(' '));
  const hasKeyword = ([first = '', ...rest]: string[]): boolean => /^\p{L}{2,}$/u.test(first) && rest.length < 5;
  return rows.every(hasKeyword) && rows.some(([first = '', ...rest]) => rest.length > 0 && named.includes(first));
}

/** Its other words stand for their kinds, but for those that the solution names. */
export function formOfCommand(text: string, named: readonly string[]): string {
  const kindOf = (word: string): string =>
    word
      .replace(/^-?\d+/, '0')
      .replace(/\p{Ll}+/gu, 'a')
      .replace(/\p{Lu}/gu, 'A');
  return text
    .split(' ')
    .map((word, at) => (at === 0 || named.includes(word) ? word : kindOf(word)))
    .join('␣');
}

/** One of the known commands, with other numbers, and with one of two names in each place. */
export function drawCommand(texts: readonly string[], { constants, random }: Material): string {
  const rows = texts.map((text) => text.split(' '));
  const words = random.pick(random.pick([...Map.groupBy(rows, ([first]) => first).values()]) ?? []) ?? [];
  const other = (word: string, at: number): string => {
    if (/^\d+$/.test(word)) return `${random.integer(1, random.pick([3, 9, Math.max(9, Number(word))]) ?? 9)}`;
    const names = [...new Set(rows.flatMap((row) => (/^\p{L}+$/u.test(row[at] ?? '') ? (row[at] ?? []) : [])))];
    const isName = /^\p{L}+$/u.test(word) && !constants.texts.includes(word);
    return isName ? (random.pick([...names, WORDS[3]].slice(0, 2)) ?? word) : word;
  };
  return words.map((word, at) => (at === 0 ? word : other(word, at))).join(' ');
}
