/** Where a quotation stands. `start` and `end` count only the characters that are compared. */
export interface Quoted {
  file: string;
  line: number;
  start: number;
  end: number;
}

/** Fewer letters occur anywhere. */
const SHORTEST = 4;
/** Models drop markup and line breaks, and change quotation marks, so those do not count. */
const COMPARED = /[\p{L}\p{N}<=+%]/gu;

/** The first of the texts that has the quotation. `...` in it may stand for anything. */
export function findQuote(
  quote: string,
  texts: readonly (readonly [file: string, text: string])[],
): Quoted | undefined {
  const pieces = quote.split(/\.{3}|…/).map(fold);
  if (pieces.every(({ length }) => length < SHORTEST)) return undefined;
  for (const [file, text] of texts) {
    const lines = text.split('\n').map(fold);
    const whole = lines.join('');
    const start = whole.indexOf(pieces.find(Boolean) ?? '');
    const end = pieces.reduce((at, piece) => {
      const found = at < 0 ? -1 : whole.indexOf(piece, at);
      return found < 0 ? -1 : found + piece.length;
    }, start);
    let seen = 0;
    if (end >= 0) return { file, line: lines.findIndex(({ length }) => (seen += length) > start) + 1, start, end };
  }
  return undefined;
}

/** They share at least half of the shorter one. */
export function overlaps(a: Quoted, b: Quoted): boolean {
  const shared = Math.min(a.end, b.end) - Math.max(a.start, b.start);
  return a.file === b.file && 2 * shared >= Math.min(a.end - a.start, b.end - b.start);
}

function fold(text: string): string {
  return (text.normalize('NFKC').toLowerCase().match(COMPARED) ?? []).join('');
}
