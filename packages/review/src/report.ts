import { type Combined, deriveResults, observe, type Ratings } from '@exgen/analysis';
import { findRun, Ledger, runArgument } from '@exgen/ledger';
import { ExgenError, suggest } from '@exgen/protocol';
import { tabulateRatings } from './analysis/intervals.ts';
import { type ReviewReport, reportReview } from './analysis/report.ts';
import type { Review } from './records.ts';
import { readReviews } from './store.ts';

export interface SampleOption {
  /** Default: the one that was last worked on. */
  sample?: string;
}

export interface ReportedReview extends ReviewReport {
  run: string;
  illustrative: boolean;
  other_samples: string[];
}

export function reviewReport(run: string, { sample }: SampleOption = {}): ReportedReview {
  using ledger = new Ledger(findRun(run));
  return buildReviewReport(ledger, sample);
}

/** Of every sample that somebody has rated. Ratings stay in a run, so a release has none. */
export function listRatings({ entries, summary }: Combined): Ratings[] {
  const order = summary.systems.map(({ id }) => id);
  return entries.flatMap(({ side, systems }) => {
    if (side.kind !== 'run') return [];
    using ledger = new Ledger(findRun(side.path));
    const ranked = new Map([...systems].sort(([, a], [, b]) => order.indexOf(a) - order.indexOf(b)));
    return readReviews(ledger)
      .map((review) => tabulateRatings(review, ranked, summary.confidence))
      .filter(({ rows }) => rows.length > 0);
  });
}

export function buildReviewReport(ledger: Ledger, sample: string | undefined): ReportedReview {
  const review = findReview(ledger, sample);
  const observations = observe(ledger.records());
  const { illustrative, confidence } = deriveResults(observations).summary;
  return {
    run: ledger.info.id,
    illustrative,
    other_samples: readReviews(ledger).flatMap(({ sample: { id } }) => (id === review.sample.id ? [] : id)),
    ...reportReview(review, observations.evaluations, confidence),
  };
}

export function findReview(ledger: Ledger, sample: string | undefined): Review {
  const reviews = readReviews(ledger);
  const found = sample === undefined ? reviews.at(-1) : reviews.find((review) => review.sample.id === sample);
  if (found) return found;
  const run = runArgument(ledger);
  const ids = reviews.map((review) => review.sample.id);
  throw new ExgenError(
    'input',
    ids.length === 0
      ? `The run ${run} has no sample. Draw one with "exgen review export ${run} --out DIR".`
      : `The run ${run} has no sample "${sample}". ${suggest(sample ?? '', ids)}`,
  );
}
