import { mean } from '@exgen/analysis';
import { compareText } from '@exgen/protocol';
import type { Criterion, RaterSheet, ReviewItem, ReviewSample } from '../records.ts';
import { coincidenceMatrix, krippendorffAlpha, type Metric } from './agreement.ts';
import { bootstrapInterval } from './bootstrap.ts';

/** An item with what people said of it. A model's answers are never among these. */
export interface RatedItem extends ReviewItem {
  ratings: { rater: string; levels: Record<string, number>; comment: string | null }[];
}

export interface Reliability {
  criterion: string;
  metric: Metric;
  /** Items with at least two ratings, and their cases. Only these count. */
  items: number;
  cases: number;
  alpha: number | null;
  low: number | null;
  high: number | null;
  /** Why alpha, or its interval, is null. */
  reason: string | null;
}

/** Each rated attempt weighs the same, however many people rated it. */
export interface SystemRating {
  criterion: string;
  attempts: number;
  mean: number | null;
  /** By the value of each level. */
  shares: Record<string, number> | null;
}

/** Names that differ only in letter case, accents or spaces are one rater's. */
export function raterKey(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\s]/g, '')
    .toLowerCase();
}

/** The last sheet of each rater who is not withdrawn, by name. */
export function currentSheets(sheets: readonly RaterSheet[]): RaterSheet[] {
  return [...new Map(sheets.map((sheet) => [raterKey(sheet.rater), sheet]))]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, sheet]) => (sheet.ratings.length > 0 ? sheet : []));
}

export function ratedItems({ items }: ReviewSample, current: readonly RaterSheet[]): RatedItem[] {
  const all = current.flatMap(({ rater, ratings }) => ratings.map((rating) => ({ rater, ...rating })));
  const byItem = Map.groupBy(all, ({ item }) => item);
  return items.map((item) => ({ ...item, ratings: (byItem.get(item.id) ?? []).map(({ item, ...rating }) => rating) }));
}

export function ratedLevels({ ratings }: RatedItem, criterion: string): number[] {
  return ratings.flatMap(({ levels }) => levels[criterion] ?? []);
}

export function measureReliability(
  items: readonly RatedItem[],
  { id, scale, levels }: Criterion,
  confidence: number,
  seed: number,
): Reliability {
  const metric: Metric = scale === 'yes-no' ? 'nominal' : 'ordinal';
  const pairable = items.filter((item) => ratedLevels(item, id).length > 1);
  // The exercises for one brief resemble each other, so cases are resampled, and not items.
  const cases = [...Map.groupBy(pairable, (item) => item.case).values()].map((own) =>
    coincidenceMatrix(
      own.map((item) => ratedLevels(item, id)),
      levels.map(({ value }) => value),
    ),
  );
  const counts = { criterion: id, metric, items: pairable.length, cases: cases.length };
  const none = (reason: string): Reliability => ({ ...counts, alpha: null, low: null, high: null, reason });
  if (pairable.length === 0) return none('No item has two ratings.');
  // The formula gives 0 here, whatever the ratings are.
  if (pairable.length === 1) return none('Only one item has two ratings.');
  const alpha = krippendorffAlpha(cases, metric);
  if (alpha === null) return none('All ratings are the same, so agreement cannot be told from chance.');
  const interval = bootstrapInterval(cases, (some) => krippendorffAlpha(some, metric), confidence, seed);
  return { ...counts, alpha, ...interval };
}

export function systemRating(items: readonly RatedItem[], system: string, { id, levels }: Criterion): SystemRating {
  const rated = items
    .flatMap((item) => item.attempts.filter((attempt) => attempt.system === system).map(() => ratedLevels(item, id)))
    .filter((values) => values.length > 0);
  if (rated.length === 0) return { criterion: id, attempts: 0, mean: null, shares: null };
  const levelShare = (level: number): number =>
    mean(rated.map((values) => mean(values.map((v) => Number(v === level)))));
  return {
    criterion: id,
    attempts: rated.length,
    mean: mean(rated.map(mean)),
    shares: Object.fromEntries(levels.map(({ value }) => [value, levelShare(value)])),
  };
}
