import type { Location } from '@exgen/protocol';

export interface Issue {
  category: string;
  locations: Location[];
}

export interface Matching<T extends Issue = Issue> {
  right: T[];
  wrong: T[];
  missed: Issue[];
}

export interface Score {
  right: number;
  wrong: number;
  missed: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

/** PECV-bench's rule: one to one, of the same category and with a line in common, the best overlap first. */
export function match<T extends Issue>(found: T[], labels: Issue[]): Matching<T> {
  const pairs = found
    .flatMap((finding) => labels.map((label) => ({ finding, label, overlap: overlapOf(finding, label) })))
    .filter(({ finding, label, overlap }) => finding.category === label.category && overlap > 0)
    .sort((a, b) => b.overlap - a.overlap);
  const taken = new Set<Issue>();
  for (const { finding, label } of pairs) if (!taken.has(finding) && !taken.has(label)) taken.add(finding).add(label);
  return {
    right: found.filter((finding) => taken.has(finding)),
    wrong: found.filter((finding) => !taken.has(finding)),
    missed: labels.filter((label) => !taken.has(label)),
  };
}

/** Dice's coefficient of their lines. */
function overlapOf(a: Issue, b: Issue): number {
  const [ours, theirs] = [linesOf(a), linesOf(b)];
  return (2 * ours.intersection(theirs).size) / (ours.size + theirs.size);
}

function linesOf({ locations }: Issue): Set<string> {
  return new Set(
    locations.flatMap(({ file, line, end_line }) =>
      line
        ? Array.from({ length: Math.max(line, end_line ?? line) - line + 1 }, (_, index) => `${file}:${line + index}`)
        : [],
    ),
  );
}

/** Of the counts over all variants, and not a mean of each variant's score. */
export function scoreOf(matchings: Matching[], category?: string): Score {
  const total = (key: keyof Matching): number =>
    matchings.flatMap((matching) => matching[key]).filter((issue) => !category || issue.category === category).length;
  const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
  const [right, wrong, missed] = [total('right'), total('wrong'), total('missed')];
  return {
    right,
    wrong,
    missed,
    precision: ratio(right, right + wrong),
    recall: ratio(right, right + missed),
    f1: ratio(2 * right, 2 * right + wrong + missed),
  };
}
