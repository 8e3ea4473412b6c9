export { createRun } from './create.ts';
export { withSqliteErrors } from './database.ts';
export type { Inheritance } from './inherit.ts';
export { findRun, isRun, runArgument, runFolder, type TryId, tryPath } from './layout.ts';
export { Ledger } from './ledger.ts';
export { hasWriter, lockForCopy, TRANSIENT_FILES } from './lock.ts';
export { describeEnvironment, inStage, localFolders } from './stage.ts';
export { verifyForeignRun, verifyRun } from './verify.ts';
export { LedgerWriter } from './writer.ts';
