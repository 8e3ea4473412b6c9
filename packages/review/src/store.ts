import { type Ledger, LedgerWriter, withSqliteErrors } from '@exgen/ledger';
import type { Review, ReviewRecord } from './records.ts';

/** Every sample of a run. The one that was last worked on comes last. */
export function readReviews(ledger: Ledger): Review[] {
  const reviews = new Map<string, Review>();
  for (const row of ledger.select<{ sample: string; record: string }>('SELECT * FROM reviews ORDER BY seq')) {
    const { kind, value } = withSqliteErrors<ReviewRecord>(ledger.folder, () => JSON.parse(row.record));
    const review = reviews.get(row.sample) ?? (kind === 'sample' && { sample: value, sheets: [], judgements: [] });
    if (!review) continue;
    if (kind === 'sheet') review.sheets.push(value);
    if (kind === 'judgement') review.judgements.push(value);
    reviews.delete(row.sample);
    reviews.set(row.sample, review);
  }
  return [...reviews.values()];
}

/** Reviews are kept apart from `RunRecords`, so that no outcome and no release can depend on them. */
export class ReviewWriter extends LedgerWriter {
  /** All of them, or none. */
  addReviewRecords(sample: string, records: readonly ReviewRecord[]): void {
    this.atomically(() => {
      const insert = this.db.query('INSERT INTO reviews (at, sample, record) VALUES (?, ?, ?)');
      for (const record of records) insert.run(new Date().toISOString(), sample, JSON.stringify(record));
    });
  }
}
