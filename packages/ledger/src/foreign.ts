import type { Database } from 'bun:sqlite';
import { isAbsolute } from 'node:path';
import { codeOf, ExgenError, messageOf } from '@exgen/protocol';
import { openDatabase, RunDamaged } from './database.ts';
import { LEDGER_FILE } from './layout.ts';
import { type RunCheck, verifyRun } from './verify.ts';

/** As `verifyRun`, for a ledger that anyone may have written. */
export function verifyForeignRun(folder: string): RunCheck {
  try {
    openDatabase(folder, 'read', screen).close();
    return verifyRun(folder);
  } catch (error) {
    const isMachine = /^E(NOSPC|IO|MFILE|NFILE|NOMEM)$/.test(codeOf(error) ?? '');
    if (isMachine || (error instanceof ExgenError && !(error instanceof RunDamaged))) throw error;
    const message = `It is no ledger as exgen writes it: ${messageOf(error)}`;
    return { ok: false, candidates: 0, evidence: 0, problems: [{ file: LEDGER_FILE, message }] };
  }
}

/** A view or a computed column could work without end, and a path could have a file outside the run read. */
function screen(db: Database): void {
  const finds = (sql: string): boolean => db.query(`${sql} LIMIT 1`).get() !== null;
  if (
    finds("SELECT 1 FROM pragma_table_list WHERE type != 'table'") ||
    finds('SELECT 1 FROM pragma_table_list AS t, pragma_table_xinfo(t.name) AS c WHERE c.hidden')
  )
    throw new Error('it holds more than plain tables.');
  const paths = db.query<{ path: string }, []>('SELECT path FROM evidence').all();
  if (
    paths.some(({ path }) => isAbsolute(path) || path.split('/').includes('..')) ||
    finds("SELECT 1 FROM tries WHERE typeof(number) != 'integer'")
  )
    throw new Error('it names a file outside the run.');
}
