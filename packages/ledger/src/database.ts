import { Database, SQLiteError, type SQLQueryBindings } from 'bun:sqlite';
import { join } from 'node:path';
import { displayPath } from '@exgen/files';
import { codeOf, ExgenError, messageOf, RUN_FORMAT } from '@exgen/protocol';
import { LEDGER_FILE } from './layout.ts';

// `at` is an ISO time. Columns that are named after a type of @exgen/protocol hold its JSON.
const TABLES = {
  run: 'id TEXT, at TEXT, exgen_version TEXT, config_path TEXT, config_from_run TEXT, overrides TEXT, concurrency INTEGER',
  plans: 'seq INTEGER PRIMARY KEY, at TEXT, digest TEXT, plan TEXT',
  amendments: 'seq INTEGER PRIMARY KEY, at TEXT, previous_plan_digest TEXT, changes TEXT',
  cases: 'id TEXT PRIMARY KEY, "case" TEXT',
  tries: 'attempt_id TEXT, number INTEGER, at TEXT, PRIMARY KEY (attempt_id, number)',
  endings: 'seq INTEGER PRIMARY KEY, attempt_id TEXT, number INTEGER, at TEXT, ending TEXT',
  candidates: 'attempt_id TEXT, number INTEGER, at TEXT, candidate TEXT, PRIMARY KEY (attempt_id, number)',
  excuses: 'attempt_id TEXT, number INTEGER, at TEXT, PRIMARY KEY (attempt_id, number)',
  evidence: 'path TEXT PRIMARY KEY, digest TEXT',
  identities: 'key INTEGER PRIMARY KEY, evaluator TEXT, isolation TEXT',
  adoptions: 'seq INTEGER PRIMARY KEY, at TEXT, evaluator_id TEXT, identity INTEGER',
  toolchains: 'identity INTEGER, tool TEXT, version TEXT, PRIMARY KEY (identity, tool)',
  evaluations:
    'seq INTEGER PRIMARY KEY, at TEXT, identity INTEGER, case_id TEXT, candidate_digest TEXT, response TEXT, wall_time_ms INTEGER',
};

// A run from before these tables lacks them until it is next written to.
const LATER_TABLES = {
  salts: 'salt TEXT',
  workplaces: 'workplace TEXT PRIMARY KEY',
  traceparents: 'seq INTEGER PRIMARY KEY, attempt_id TEXT, number INTEGER, traceparent TEXT',
  observations: 'attempt_id TEXT, number INTEGER, at TEXT, observation TEXT, PRIMARY KEY (attempt_id, number)',
  prices: 'seq INTEGER PRIMARY KEY, at TEXT, price TEXT',
  overrides: 'seq INTEGER PRIMARY KEY, at TEXT, overrides TEXT',
  registrations: 'seq INTEGER PRIMARY KEY, registration TEXT',
  reuses: 'seq INTEGER PRIMARY KEY, reuse TEXT',
  origins: 'attempt_id TEXT, number INTEGER, run TEXT, PRIMARY KEY (attempt_id, number)',
  grants: 'job TEXT, seq INTEGER, at TEXT, grant TEXT, PRIMARY KEY (job, seq)',
  reviews: 'seq INTEGER PRIMARY KEY, at TEXT, sample TEXT, record TEXT',
  checksums: 'name TEXT, last INTEGER, sha256 TEXT',
};

export const RECORD_TABLES = Object.keys({ ...TABLES, ...LATER_TABLES }).filter((table) => table !== 'checksums');

export function isLaterTable(table: string): boolean {
  return Object.hasOwn(LATER_TABLES, table);
}

/** A ledger, or a file of its run, is not as it was written. */
export class RunDamaged extends ExgenError {
  constructor(folder: string, what: string, advice = 'Restore it from a copy.') {
    super('input', `The run ${displayPath(folder)} is damaged: ${what} ${advice}`);
  }
}

export function createDatabase(folder: string): Database {
  const db = new Database(join(folder, LEDGER_FILE), { create: true, strict: true });
  db.transaction(() => {
    createTables(db, { ...TABLES, ...LATER_TABLES });
    db.run('INSERT INTO salts VALUES (?)', [crypto.getRandomValues(new Uint8Array(32)).toHex()]);
    db.run(`PRAGMA user_version = ${RUN_FORMAT}`);
  })();
  return db;
}

export function openDatabase(folder: string, mode: 'read' | 'write'): Database {
  return explained(folder, () => {
    const db = new Database(join(folder, LEDGER_FILE), {
      readonly: mode === 'read',
      readwrite: mode === 'write',
      strict: true,
    });
    try {
      db.run('PRAGMA busy_timeout = 10000');
      checkFormat(folder, db.query<{ user_version: number }, []>('PRAGMA user_version').get()?.user_version ?? 0);
      if (mode === 'write') checkPages(folder, db);
      // FULL would add only an fsync of the log after each commit. The writer makes that itself, for many at once.
      if (mode === 'write') db.run('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
      if (mode === 'write') db.transaction(createTables)(db, LATER_TABLES);
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  });
}

export type Row = Record<string, SQLQueryBindings>;

/** Gives the number of the new row. */
export function insert(db: Database, table: string, row: Row, conflict = ''): number {
  const names = Object.keys(row);
  const sql = `INSERT ${conflict} INTO ${table} (${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})`;
  return Number(db.query(sql).run(...Object.values(row)).lastInsertRowid);
}

/** Words the errors of SQLite that a user can do something about. */
export function explained<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const code = codeOf(error) ?? '';
    const isMisshapen = error instanceof SQLiteError && /no such (table|column)|file format/.test(error.message);
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code) || isMisshapen || error instanceof SyntaxError) {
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

function createTables(db: Database, tables: Record<string, string>): void {
  for (const [table, columns] of Object.entries(tables)) {
    db.run(`CREATE TABLE IF NOT EXISTS ${table} (${columns}) STRICT`);
    for (const change of ['UPDATE', 'DELETE']) {
      db.run(
        `CREATE TRIGGER IF NOT EXISTS ${table}_${change} BEFORE ${change} ON ${table} BEGIN SELECT RAISE(ABORT, 'Records are only added'); END`,
      );
    }
  }
}

/** To write to a damaged file would spread the damage. */
function checkPages(folder: string, db: Database): void {
  const found = db.query<{ quick_check: string }, []>('PRAGMA quick_check(1)').get()?.quick_check;
  if (found !== 'ok') throw new RunDamaged(folder, `${LEDGER_FILE} cannot be read (${found?.split('\n').at(-1)}).`);
}

function checkFormat(folder: string, format: number): void {
  if (format < 1) throw new RunDamaged(folder, `${LEDGER_FILE} is empty or no ledger.`);
  if (format > RUN_FORMAT) {
    throw new ExgenError(
      'input',
      `The run ${displayPath(folder)} has format ${format}, and this exgen reads up to ${RUN_FORMAT}. Upgrade exgen.`,
    );
  }
}
