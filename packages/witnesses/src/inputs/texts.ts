import { areCommands, drawCommand } from './commands.ts';
import { areDates, varyDate } from './dates.ts';
import type { Material } from './material.ts';
import { drawTimes, haveTimes } from './times.ts';
import { holdsWords, wordsAt } from './words.ts';

const LONGEST_FILLED = 40;
/** The first count that has two digits. */
export const LONG_RUN = 10;
const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
/** With fewer different letters they are symbols, as in DNA or a Roman numeral, and no other letter is tried. */
const LETTERS_OF_PROSE = 8;

export function isProse(texts: readonly string[]): boolean {
  const letters = texts.join('').match(/\p{L}/gu) ?? [];
  // A few short words show few letters too.
  return new Set(letters).size >= Math.min(LETTERS_OF_PROSE, letters.length / 2.5);
}

/** Other texts for a position: first those at a boundary, then any. */
export function varyText(text: string, path: string, material: Material): { boundaries: string[]; others: string[] } {
  const { known, constants, random } = material;
  const seen = known.textsAt(path);
  if (areDates(seen)) return varyDate(seen, material);
  const characters = [...text];
  const alphabet = alphabetAt(path, material);
  const character = (): string => random.pick(alphabet) ?? 'a';
  const foreign = (): string => random.pick([..." !7_,.'-/"]) ?? '';
  const place = (): number => random.integer(0, characters.length - 1);
  const spliced = (at: number, removed: number, ...added: string[]): string =>
    characters.toSpliced(at, removed, ...added).join('');
  const filled = (length: number): string =>
    Array.from({ length }, (_, at) => characters[at] ?? characters[at % characters.length] ?? character()).join('');
  const lengths = constants.numbers.filter((each) => Number.isInteger(each) && each > 1 && each < LONGEST_FILLED);
  const [at, other] = [place(), random.pick(seen) ?? ''];
  const symbols = constants.texts.filter((each) => each.length <= 12).flatMap((each) => [...each]);
  const symbol = random.pick(symbols) ?? character();
  const listed = constants.texts.filter(
    (each) => constants.texts.some((one) => seen.includes(one)) && each.length < 30,
  );
  const atLengths = lengths.flatMap((length) => [length - 1, length, length + 1].map(filled));
  if (areCommands(seen, constants.texts))
    return { boundaries: varyDigits(text, material), others: [0, 1, 2].map(() => drawCommand(seen, material)) };
  if (isProse(seen) && holdsWords(path, known)) {
    const words = wordsAt(path, known);
    const some = (all: string[], count: number): string[] => random.shuffle(all).slice(0, count);
    return {
      boundaries: ['', ...listed, ...(text.length > 1 ? atLengths : []), ...some(words.known, 3)],
      others: [
        ...some(words.known, 5),
        ...some(words.fresh, 3),
        random.pick([text.toLowerCase(), text.toUpperCase()]) ?? text,
      ],
    };
  }
  const timed = (count: number): string[] =>
    haveTimes(seen) ? Array.from({ length: count }, () => drawTimes(text, seen, random)) : [];
  // A sentence differs from the next by its words, more often than by a letter.
  const reworded = Array.from({ length: text.includes(' ') ? 3 : 1 }, () => varyWords(text, other, material));
  return {
    boundaries: [
      ...['', filled(1), character().repeat(LONG_RUN), ...atLengths, ...listed, ...timed(8)],
      // What a solution ignores shows only where the rest gives a rare result, as a palindrome does.
      ...[spliced(0, 1, characters[0]?.toUpperCase() ?? ''), `${text}!`, spliced(1, 0, ' ')],
      ...[...new Set(symbols)].slice(0, 12).flatMap((each) => [each, spliced(at, 1, each)]),
    ],
    others: [
      ...timed(40),
      ...[other, spliced(at, 1), spliced(0, 1), filled(characters.length - 1), filled(characters.length >> 1)],
      ...[spliced(at, 1, character()), spliced(0, 1, character()), spliced(-1, 1, character()), text + character()],
      ...[spliced(at, 0, character()), spliced(at, 0, characters[at] ?? ''), spliced(at, 1, symbol), text + symbol],
      ...[symbol + text, characters.toReversed().join(''), text.slice(0, at) + other.slice(other.length >> 1)],
      ...[text.toLowerCase(), text.toUpperCase(), spliced(at, 1, characters[at]?.toUpperCase() ?? '')],
      Array.from({ length: random.integer(1, 6) }, character).join(''),
      ...[spliced(at, 0, ' '), spliced(at, 0, foreign()), spliced(at, 1, foreign()), foreign() + foreign() + text],
      ...[text + foreign(), text.replace(' ', foreign()), text.replace(' ', ` ${foreign()} `), `-${text}`],
      ...reworded.flat(),
      ...varyDigits(text, material),
    ],
  };
}

function alphabetAt(path: string, { known }: Material): string[] {
  const seen = known.textsAt(path);
  const all = seen.join('');
  const classes = [
    isProse(seen) && /[a-z]/.test(all) ? LOWER : '',
    isProse(seen) && /[A-Z]/.test(all) ? LOWER.toUpperCase() : '',
    /[2-9]/.test(all) ? DIGITS : '',
  ];
  // Each half of the time, so that characters repeat.
  return [...all.slice(0, 60), ...new Set(all + classes.join(''))];
}

function varyWords(text: string, other: string, { random }: Material): string[] {
  const separator = /\n|, ?| |(?<=\d)\.(?=\d)/.exec(text)?.[0];
  if (!separator) return [];
  const words = text.split(separator);
  const at = random.integer(0, words.length - 1);
  const [own = '', foreign = ''] = [random.pick(words), random.pick(other.split(separator))];
  return [
    ...[words.toSpliced(at, 1), words.with(at, own), words.with(at, foreign), [...words, own], [own]],
    ...[[foreign, ...words], random.shuffle(words), words.toSpliced(at, 0, ''), ['', ...words], [...words, '']],
  ].map((each) => each.join(separator));
}

/** One number in the text changes, and keeps its leading zeros. */
function varyDigits(text: string, { constants, random }: Material): string[] {
  const { 0: digits, index } = random.pick([...text.matchAll(/\d{1,9}/g)]) ?? {};
  if (digits === undefined || index === undefined) return [];
  const near = (random.pick(constants.numbers) ?? 0) + random.integer(-1, 1);
  const width = /\b0\d/.test(text) || /\d:\d/.test(text) ? digits.length : 1;
  return [0, 1, 10, Number(digits) - 1, Number(digits) + 1, near, random.integer(0, Number(digits))]
    .filter((each) => Number.isInteger(each) && each >= 0)
    .map((each) => text.slice(0, index) + `${each}`.padStart(width, '0') + text.slice(index + digits.length));
}
