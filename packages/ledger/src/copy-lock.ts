import { Database } from 'bun:sqlite';
import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { withSqliteErrors } from './database.ts';
import { LEDGER_FILE, LOCK_FILE } from './layout.ts';
import { hasWriter, lockRun } from './lock.ts';

/** What a locked run's folder may have beside its records. */
export const TRANSIENT_FILES = [LOCK_FILE, ...['wal', 'shm', 'journal'].map((kind) => `${LEDGER_FILE}-${kind}`)];

/** Keeps writers out of a run, with its whole ledger in one file, so that it can be copied. */
export function lockForCopy(folder: string): Disposable {
  if (!isWritable(folder)) {
    if (hasWriter(folder) || existsSync(join(folder, `${LEDGER_FILE}-wal`))) {
      const advice = 'Try again as a user who may write to it.';
      throw new ExgenError('environment', `The run ${displayPath(folder)} is in use, or was cut off. ${advice}`);
    }
    return new DisposableStack();
  }
  using locks = new DisposableStack();
  locks.use(withSqliteErrors(folder, () => lockRun(folder)));
  withSqliteErrors(folder, () => {
    // A killed writer leaves its last records in the write-ahead log. Leaving that mode moves them into the file.
    using db = new Database(join(folder, LEDGER_FILE), { readwrite: true });
    db.run('PRAGMA busy_timeout = 10000');
    db.query('PRAGMA journal_mode = DELETE').get();
  });
  return locks.move();
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
