import type { Database } from 'bun:sqlite';
import { insert, RECORD_TABLES, RunDamaged, withSqliteErrors } from './database.ts';
import { LEDGER_FILE } from './layout.ts';

/** Covers the rows of a table after those of the checksum before it, up to the rowid `last`. */
interface Checksum {
  name: string;
  last: number;
  sha256: string;
}

/** Covers the records that have no checksum yet. SQLite notices a broken page, but not a changed value. */
export function addChecksums(db: Database): void {
  const covered = new Map(readChecksums(db).map(({ name, last }) => [name, last]));
  for (const name of RECORD_TABLES) {
    const after = covered.get(name) ?? 0;
    const last = db.query<{ last: number | null }, []>(`SELECT max(rowid) AS last FROM ${name}`).get()?.last ?? 0;
    if (last > after) insert(db, 'checksums', { name, last, sha256: hashRows(db, name, after, last) });
  }
}

export function checkChecksums(folder: string, db: Database): void {
  withSqliteErrors(folder, () => {
    const covered = new Map<string, number>();
    for (const { name, last, sha256 } of readChecksums(db)) {
      const after = covered.get(name) ?? 0;
      // The name goes into SQL, and the ledger may be anyone's.
      if (!RECORD_TABLES.includes(name)) continue;
      if (!(last > after) || hashRows(db, name, after, last) !== sha256)
        throw new RunDamaged(
          folder,
          `the table "${name}" of ${LEDGER_FILE} has changed, in rows ${after + 1} to ${last}.`,
        );
      covered.set(name, last);
    }
  });
}

function readChecksums(db: Database): Checksum[] {
  return db.query<Checksum, []>('SELECT name, last, sha256 FROM checksums ORDER BY rowid').all();
}

function hashRows(db: Database, table: string, after: number, last: number): string {
  using rows = db.prepare<object, number[]>(`SELECT * FROM ${table} WHERE rowid > ? AND rowid <= ? ORDER BY rowid`);
  const hash = new Bun.CryptoHasher('sha256').update(rows.columnNames.join());
  for (const row of rows.iterate(after, last)) hash.update(`\0${Object.values(row).join('\0')}`);
  return hash.digest('hex');
}
