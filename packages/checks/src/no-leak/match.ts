import { totalWeight, type Word } from './words.ts';

/** Code counts as found in runs of this many words. */
const RUN = 6;
/** Code of less weight is too common to be known again under other names. */
const LEAST_TO_RENAME = 14;
const ANY_NAME = '\0';

export interface Match {
  /** Of the wanted words' weight. */
  share: number;
  line: number;
  endLine: number;
}

/** For each word of `code`, whether it is in a run that `text` has too. */
export function coverage(code: readonly string[], text: readonly string[]): boolean[] {
  const length = Math.min(RUN, code.length);
  const known = new Set(shingles(text, length));
  const covered = code.map(() => false);
  for (const [start, run] of shingles(code, length).entries())
    if (known.has(run)) covered.fill(true, start, start + length);
  return covered;
}

/** The stretch of `text` that has the most of `wanted`, which are words of `code`. The code's own names may differ. */
export function bestMatch(
  code: readonly Word[],
  wanted: ReadonlySet<Word>,
  ownNames: ReadonlySet<string>,
  text: readonly Word[],
): Match | undefined {
  const weight = totalWeight([...wanted]);
  const fixed = new Set(code.map((word) => word.text).filter((word) => !ownNames.has(word)));
  const mask = ({ text: word }: Word): string =>
    weight >= LEAST_TO_RENAME && !fixed.has(word) && /^[\p{L}_$]/u.test(word) ? ANY_NAME : word;
  const [needle, haystack] = [code.map(mask), text.map(mask)];
  const stride = Math.max(code.length, 2 * RUN);
  let best: Match | undefined;
  // The stretches overlap, and leave room for comments between the lines.
  for (let start = 0; start < haystack.length; start += stride) {
    const stretch = haystack.slice(start, start + 3 * stride);
    const covered = coverage(needle, stretch);
    const share = totalWeight(code.filter((word, index) => covered[index] && wanted.has(word))) / weight;
    if (share <= (best?.share ?? 0)) continue;
    const length = Math.min(RUN, needle.length);
    const runs = new Set(shingles(needle, length));
    const hits = shingles(stretch, length).flatMap((run, index) => (runs.has(run) ? start + index : []));
    best = { share, line: text[hits[0] ?? 0]?.line ?? 1, endLine: text[(hits.at(-1) ?? 0) + length - 1]?.line ?? 1 };
  }
  return best;
}

function shingles(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}
