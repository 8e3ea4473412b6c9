import { Database, SQLiteError, type SQLQueryBindings } from 'bun:sqlite';
import { join } from 'node:path';
import { displayPath } from '@exgen/files';
import { upgradeLedger } from '@exgen/migrations';
import { ExgenError, errorCode, messageOf, newSalt, RUN_FORMAT, requireKnownFormat } from '@exgen/protocol';
import { LEDGER_FILE } from './layout.ts';

// `at` is an ISO time. Columns that are named after a type of @exgen/protocol contain its JSON.
const TABLES = {
  run: 'id TEXT, at TEXT, exgen_version TEXT, config_path TEXT, config_from_run TEXT, overrides TEXT, concurrency INTEGER',
  plans: 'seq INTEGER PRIMARY KEY, at TEXT, digest TEXT, plan TEXT',
  amendments: 'seq INTEGER PRIMARY KEY, at TEXT, previous_plan_digest TEXT, changes TEXT',
  cases: 'id TEXT PRIMARY KEY, "case" TEXT',
  tries: 'attempt_id TEXT, number INTEGER, at TEXT, PRIMARY KEY (attempt_id, number)',
  endings: 'seq INTEGER PRIMARY KEY, attempt_id TEXT, number INTEGER, at TEXT, ending TEXT',
  candidates: 'attempt_id TEXT, number INTEGER, at TEXT, candidate TEXT, PRIMARY KEY (attempt_id, number)',
  restored_retries: 'attempt_id TEXT, number INTEGER, at TEXT, PRIMARY KEY (attempt_id, number)',
  evidence: 'path TEXT PRIMARY KEY, digest TEXT',
  identities: 'key INTEGER PRIMARY KEY, evaluator TEXT, isolation TEXT',
  active_evaluators: 'seq INTEGER PRIMARY KEY, at TEXT, evaluator_id TEXT, identity INTEGER',
  toolchains: 'identity INTEGER, tool TEXT, version TEXT, PRIMARY KEY (identity, tool)',
  evaluations:
    'seq INTEGER PRIMARY KEY, at TEXT, identity INTEGER, case_id TEXT, candidate_digest TEXT, response TEXT, wall_time_ms INTEGER',
  salts: 'salt TEXT',
  workplaces: 'workplace TEXT PRIMARY KEY',
  traceparents: 'seq INTEGER PRIMARY KEY, attempt_id TEXT, number INTEGER, traceparent TEXT',
  observations: 'attempt_id TEXT, number INTEGER, at TEXT, observation TEXT, PRIMARY KEY (attempt_id, number)',
  prices: 'seq INTEGER PRIMARY KEY, at TEXT, price TEXT',
  overrides: 'seq INTEGER PRIMARY KEY, at TEXT, overrides TEXT',
  registrations: 'seq INTEGER PRIMARY KEY, registration TEXT',
  reuses: 'seq INTEGER PRIMARY KEY, reuse TEXT',
  origins: 'attempt_id TEXT, number INTEGER, run TEXT, PRIMARY KEY (attempt_id, number)',
  reviews: 'seq INTEGER PRIMARY KEY, at TEXT, sample TEXT, record TEXT',
  checksums: 'name TEXT, last INTEGER, sha256 TEXT',
};

export const RECORD_TABLES = Object.keys(TABLES).filter((table) => table !== 'checksums');

/** A ledger, or a file of its run, is not as it was written. */
export class RunDamaged extends ExgenError {
  constructor(folder: string, what: string, advice = 'Restore it from a copy.') {
    super('input', `The run ${displayPath(folder)} is damaged: ${what} ${advice}`);
  }
}

export function createDatabase(folder: string): Database {
  const db = new Database(join(folder, LEDGER_FILE), { create: true, strict: true });
  db.transaction(() => {
    for (const [table, columns] of Object.entries(TABLES)) db.run(`CREATE TABLE ${table} (${columns}) STRICT`);
    db.run('INSERT INTO salts VALUES (?)', [newSalt()]);
    finishSchema(db);
  })();
  return db;
}

/** A check that throws refuses the file, and leaves it as it was. */
interface OpenChecks {
  beforeReading?(db: Database): void;
  afterUpgrade?(db: Database): void;
}

export function openDatabase(folder: string, mode: 'read' | 'write', checks: OpenChecks = {}): Database {
  return withSqliteErrors(folder, () => {
    using opened = new DisposableStack();
    const access = { readonly: mode === 'read', readwrite: mode === 'write' };
    const db = opened.use(new Database(join(folder, LEDGER_FILE), { ...access, strict: true }));
    db.run('PRAGMA busy_timeout = 10000');
    checks.beforeReading?.(db);
    if (mode === 'write') checkPages(folder, db);
    db.transaction(() => {
      if (readFormat(folder, db) === RUN_FORMAT) return;
      upgradeLedger(db, mode);
      if (mode === 'write') finishSchema(db);
      checks.afterUpgrade?.(db);
    })();
    // FULL would add only an fsync of the log after each commit. The writer makes that itself, for many at once.
    if (mode === 'write') db.run('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    opened.move();
    return db;
  });
}

export type Row = Record<string, SQLQueryBindings>;

/** Returns the number of the new row. */
export function insert(db: Database, table: string, row: Row, conflict = ''): number {
  const names = Object.keys(row);
  const sql = `INSERT ${conflict} INTO ${table} (${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})`;
  return Number(db.query(sql).run(...Object.values(row)).lastInsertRowid);
}

/** Turns the SQLite errors that a user can fix into messages with advice. */
export function withSqliteErrors<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const code = errorCode(error) ?? '';
    const hasWrongSchema = error instanceof SQLiteError && /no such (table|column)|file format/.test(error.message);
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code) || hasWrongSchema || error instanceof SyntaxError) {
      throw new RunDamaged(folder, `${LEDGER_FILE} cannot be read (${messageOf(error)}).`);
    }
    if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|BUSY|PERM)/.test(code)) {
      const advice =
        'Check the free space and the permissions there, then run the command again; what was recorded is kept.';
      throw new ExgenError(
        'environment',
        `The ledger of ${displayPath(folder)} cannot be used (${messageOf(error)}). ${advice}`,
      );
    }
    throw error;
  }
}

/** Makes every table append-only, and sets the format version. */
function finishSchema(db: Database): void {
  for (const table of Object.keys(TABLES)) {
    for (const change of ['UPDATE', 'DELETE']) {
      db.run(
        `CREATE TRIGGER IF NOT EXISTS ${table}_${change} BEFORE ${change} ON ${table} BEGIN SELECT RAISE(ABORT, 'Records are only added'); END`,
      );
    }
  }
  db.run(`PRAGMA user_version = ${RUN_FORMAT}`);
}

/** To write to a damaged file would spread the damage. */
function checkPages(folder: string, db: Database): void {
  const found = db.query<{ quick_check: string }, []>('PRAGMA quick_check(1)').get()?.quick_check;
  if (found !== 'ok') throw new RunDamaged(folder, `${LEDGER_FILE} cannot be read (${found?.split('\n').at(-1)}).`);
}

function readFormat(folder: string, db: Database): number {
  const format = db.query<{ user_version: number }, []>('PRAGMA user_version').get()?.user_version ?? 0;
  if (format < 1) throw new RunDamaged(folder, `${LEDGER_FILE} is empty, or is not a ledger.`);
  requireKnownFormat(`The run ${displayPath(folder)}`, format, RUN_FORMAT);
  return format;
}
