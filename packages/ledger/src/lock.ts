import { Database } from 'bun:sqlite';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '@exgen/files';
import { codeOf, ExgenError } from '@exgen/protocol';
import { LOCK_FILE } from './layout.ts';

/** An open SQLite transaction is the lock, so the kernel frees it when its holder dies and none is ever stale. */
export function lockRun(folder: string): Database {
  const lock = new Database(join(folder, LOCK_FILE), { create: true });
  try {
    // The wait outlasts a `status` that is looking at the lock.
    lock.run('PRAGMA busy_timeout = 500; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new ExgenError(
      'environment',
      `Another exgen is working on the run ${displayPath(folder)}. Wait for it, or stop it first.`,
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
    return codeOf(error) === 'SQLITE_BUSY';
  }
}
