import type { Database } from 'bun:sqlite';
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { readSavedTree, treeDigest } from '@exgen/files';
import { digestBytes, digestJson, ExgenError, errorCode, messageOf, type Problem, planDigest } from '@exgen/protocol';
import { openDatabase, RunDamaged } from './database.ts';
import { LEDGER_FILE, tryPath } from './layout.ts';
import { Ledger } from './ledger.ts';
import { hasWriter } from './lock.ts';

export interface RunCheck {
  ok: boolean;
  candidates: number;
  /** Logs, and the files of tries that did not complete. */
  evidence: number;
  problems: Problem[];
}

/** Rehashes all that a run saved, against its ledger. */
export function verifyRun(folder: string): RunCheck {
  try {
    using ledger = new Ledger(folder);
    const { plan, tries } = ledger.records();
    const candidates = [...tries.values()]
      .flat()
      .flatMap((each) =>
        each.candidate?.digest ? { path: `${tryPath(each)}/candidate/`, digest: each.candidate.digest } : [],
      );
    const evidence = ledger.select<{ path: string; digest: string }>('SELECT * FROM evidence');
    const inLedger = [
      ...ledger
        .select<{ integrity_check: string }>('PRAGMA integrity_check')
        .map((row) => row.integrity_check)
        .filter((text) => text !== 'ok'),
      ...(planDigest(plan) === plan.digest ? [] : ['The plan does not match its digest.']),
      ...plan.cases
        .filter(({ id, digest }) => digestJson(ledger.case(id)) !== digest)
        .map(({ id }) => `The case ${id} does not match its digest.`),
    ];
    // A writer starts tries while this reads.
    const unrecorded = hasWriter(folder)
      ? []
      : plan.attempts.flatMap(({ id }) => ledger.unrecorded(id, tries.get(id) ?? []));
    const problems = [
      ...inLedger.map((message) => ({ file: LEDGER_FILE, message })),
      ...unrecorded.map((file) => ({ file, message: 'The ledger has no record of it.' })),
      ...[...candidates, ...evidence].flatMap(({ path, digest }) => checkSaved(folder, path, digest) ?? []),
    ];
    return { ok: problems.length === 0, candidates: candidates.length, evidence: evidence.length, problems };
  } catch (error) {
    if (!(error instanceof RunDamaged)) throw error;
    return { ok: false, candidates: 0, evidence: 0, problems: [{ file: LEDGER_FILE, message: error.message }] };
  }
}

/** A path that ends in `/` is a tree. */
function checkSaved(folder: string, file: string, digest: string): Problem | undefined {
  const path = join(folder, file);
  // Some ways of copying drop an empty folder.
  if (!existsSync(path)) return digest === treeDigest(new Map()) ? undefined : { file, message: 'It is missing.' };
  try {
    const isIntact = file.endsWith('/') ? readSavedTree(path, digest) : digestBytes(readFileSync(path)) === digest;
    return isIntact ? undefined : { file, message: 'It has changed since it was recorded.' };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return { file, message: error.message };
  }
}

/** As `verifyRun`, for a ledger that anyone may have written. */
export function verifyForeignRun(folder: string): RunCheck {
  try {
    openDatabase(folder, 'read', { beforeReading: screen }).close();
    return verifyRun(folder);
  } catch (error) {
    const isMachine = /^E(NOSPC|IO|MFILE|NFILE|NOMEM)$/.test(errorCode(error) ?? '');
    if (isMachine || (error instanceof ExgenError && !(error instanceof RunDamaged))) throw error;
    const message = `It is not a ledger as exgen writes it: ${messageOf(error)}`;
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
    throw new Error('it contains more than plain tables.');
  const paths = db.query<{ path: string }, []>('SELECT path FROM evidence').all();
  if (
    paths.some(({ path }) => isAbsolute(path) || path.split('/').includes('..')) ||
    finds("SELECT 1 FROM tries WHERE typeof(number) != 'integer'")
  )
    throw new Error('it names a file outside the run.');
}
