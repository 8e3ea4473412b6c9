export { createRun } from './create.ts';
export type { Inheritance } from './inherit.ts';
export { findRun, isRun, runFolder, type TryId, tryPath } from './layout.ts';
export { Ledger, type RunInfo } from './ledger.ts';
export { hasWriter } from './lock.ts';
export { ReviewWriter, readReviews } from './reviews.ts';
export { type RunCheck, verifyRun } from './verify.ts';
export { LedgerWriter } from './writer.ts';
