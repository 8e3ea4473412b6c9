import { Database } from 'bun:sqlite';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '@exgen/files';
import { ExgenError, errorCode } from '@exgen/protocol';
import { withSqliteErrors } from './database.ts';
import { LEDGER_FILE, LOCK_FILE } from './layout.ts';

/** An open SQLite transaction is the lock, so the kernel frees it when its holder dies and none is ever stale. */
export function lockRun(folder: string): Database {
  const lock = new Database(join(folder, LOCK_FILE), { create: true });
  try {
    // The wait outlasts a `status` that is looking at the lock.
    lock.run('PRAGMA busy_timeout = 500; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    lock.close();
    if (errorCode(error) === 'SQLITE_NOTADB') {
      const file = displayPath(join(folder, LOCK_FILE));
      throw new ExgenError('input', `${file} should be empty, and is not. Delete it; it contains no records.`);
    }
    if (errorCode(error) !== 'SQLITE_BUSY') throw error;
    throw new ExgenError(
      'environment',
      `Another exgen is working on the run ${displayPath(folder)}. Wait for it, or stop it first. The lock ends with that process, so leave ${LOCK_FILE} alone.`,
    );
  }
}

export function hasWriter(folder: string): boolean {
  if (!existsSync(join(folder, LOCK_FILE))) return false;
  using lock = new Database(join(folder, LOCK_FILE), { readonly: true });
  try {
    lock.query('SELECT count(*) FROM sqlite_master').get();
    return false;
  } catch (error) {
    return errorCode(error) === 'SQLITE_BUSY';
  }
}

/** Returns a test of whether the ledger and its lock are still the files that they are now. */
export function watchInodes(folder: string): () => boolean {
  const files = [LEDGER_FILE, LOCK_FILE].map((file) => join(folder, file));
  const readInode = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.ino;
  const inodes = files.map(readInode);
  return () => files.every((file, index) => readInode(file) === inodes[index]);
}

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
