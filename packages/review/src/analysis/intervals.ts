import { estimateMean, mean, type Ratings } from '@exgen/analysis';
import { count } from '@exgen/protocol';
import type { Criterion, Review } from '../records.ts';
import { currentSheets, measureReliability, ratedItems, ratedLevels } from './ratings.ts';

interface Figure {
  name: string;
  /** For a share: the levels that it counts. */
  counts?(level: number): boolean;
}

/** The ratings of a sample for a report. `systems` has the id in the table of each system that is to be shown. */
export function tabulateRatings(
  { sample, sheets }: Review,
  systems: ReadonlyMap<string, string>,
  confidence: number,
): Ratings {
  const current = currentSheets(sheets);
  const items = ratedItems(sample, current);
  const rows = sample.rubric.flatMap((criterion) => {
    const values = criterion.levels.map(({ value }) => value);
    return listFigures(criterion).flatMap(({ name, counts }) =>
      [...systems].flatMap(([own, system]) => {
        const rated = items.flatMap((item) => {
          const levels = ratedLevels(item, criterion.id).map((level) => (counts ? Number(counts(level)) : level));
          const attempts = levels.length > 0 ? item.attempts.filter((each) => each.system === own) : [];
          return attempts.map(() => ({ case: item.case, value: mean(levels) }));
        });
        const byCase = [...Map.groupBy(rated, (each) => each.case).values()].map((all) =>
          all.map(({ value }) => value),
        );
        const scale = counts ? ([0, 1] as const) : ([Math.min(...values), Math.max(...values)] as const);
        if (byCase.length === 0) return [];
        return { criterion: name, system, isShare: Boolean(counts), ...estimateMean(byCase, confidence, scale) };
      }),
    );
  });
  const alphas = sample.rubric.flatMap((criterion) => {
    const { alpha } = measureReliability(items, criterion, confidence, sample.seed);
    return alpha === null ? [] : `${criterion.title.toLowerCase()} ${alpha.toFixed(2)}`;
  });
  const rated = items.filter(({ ratings }) => ratings.length > 0).length;
  const pool = sample.from === 'successes' ? 'the successes only' : 'all whole candidates';
  const agreement =
    alphas.length > 0 ? `Krippendorff's alpha: ${alphas.join(', ')}.` : 'Their agreement cannot be measured.';
  const note = `Sample ${sample.id}, drawn from ${pool}: ${count(current.length, 'person', 'people')} rated ${rated} of its ${count(items.length, 'item')}. ${agreement}`;
  return { sample: sample.id, note, rows };
}

/** A mean of a centred scale would call "far too easy" and "far too hard" right. */
function listFigures({ title, scale, levels }: Criterion): Figure[] {
  if (scale === 'yes-no') return [{ name: title, counts: (level) => level === 1 }];
  if (scale === 'rising') return [{ name: `${title} (${levels[0]?.value} to ${levels.at(-1)?.value})` }];
  const middle = levels[(levels.length - 1) / 2]?.value ?? 0;
  return ['too low', 'right', 'too high'].map((label, at) => ({
    name: `${title}: ${label}`,
    counts: (level) => Math.sign(level - middle) === at - 1,
  }));
}
