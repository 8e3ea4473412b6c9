import * as fc from 'fast-check';

/**
 * Texts that are made of a format's own pieces, which `¦` parts, and of stray characters. Some repeat a stretch many
 * times, so that a parser which takes exponential time never ends.
 */
export function textsOf(pieces: string, { mostRepeats = 60 } = {}): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces.split('¦'), ' ', '\n') },
    fc.constantFrom('\t', '\\', 'é', '😀', '\ud800', 'constructor', '__proto__'),
    fc.string({ maxLength: 2 }),
  );
  const stretch = (maxLength: number) => fc.array(piece, { maxLength, size: 'max' }).map((all) => all.join(''));
  return fc
    .tuple(stretch(20), stretch(3), fc.constantFrom(1, 2, mostRepeats), stretch(20))
    .map(([start, middle, repeats, end]) => start + middle.repeat(repeats) + end);
}

/** For text that Latin-1 can hold. */
export const WAYS_TO_SAVE: Record<string, (text: string) => Uint8Array> = {
  'a byte-order mark and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
};

/** Text that comes near to a format, since random text never does. */
export function madeOf(...pieces: string[]): fc.Arbitrary<string> {
  const aLetter = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 });
  return fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), aLetter), maxLength: 16 });
}
