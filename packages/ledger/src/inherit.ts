import type { Database } from 'bun:sqlite';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder } from '@exgen/files';
import type { Identity, Reuse } from '@exgen/protocol';
import { insert, type Row } from './database.ts';
import { attemptPath } from './layout.ts';
import type { Ledger } from './ledger.ts';
import { setWithholding, withholdsCandidates } from './withholding.ts';

/** The tables whose rows belong to one attempt. */
const ATTEMPT_TABLES = [
  'tries',
  'endings',
  'candidates',
  'restored_retries',
  'traceparents',
  'observations',
  'origins',
];

/** What a new run takes over from an earlier one. */
export interface Inheritance {
  from: Ledger;
  reuse: Reuse;
  attempts: ReadonlySet<string>;
  /** The verdicts of these identities on these cases. */
  identities: readonly Identity[];
  cases: ReadonlySet<string>;
}

/** Copies records, with their times, and files into a run that is being made. It then needs nothing of the earlier run. */
export function inherit(db: Database, folder: string, inheritance: Inheritance): void {
  const { from, reuse, attempts } = inheritance;
  for (const each of [...from.reuses(), reuse]) insert(db, 'reuses', { reuse: JSON.stringify(each) });
  // Its tries were made there, and may quote those folders.
  for (const row of from.allRows<Row>('workplaces')) insert(db, 'workplaces', row);
  for (const table of ATTEMPT_TABLES)
    for (const row of from.allRows<Row>(table)) if (attempts.has(String(row.attempt_id))) insert(db, table, row);
  db.run('INSERT OR IGNORE INTO origins SELECT attempt_id, number, ? FROM tries', [from.info.id]);

  const paths = new Set([...attempts].map(attemptPath));
  for (const path of paths)
    if (existsSync(join(from.folder, path))) copyFolder(join(from.folder, path), join(folder, path));
  if (existsSync(join(folder, 'attempts'))) syncFolder(join(folder, 'attempts'));
  for (const row of from.allRows<Row>('evidence'))
    if (paths.has(String(row.path).split('/', 2).join('/'))) insert(db, 'evidence', row);
  inheritVerdicts(db, inheritance);
  setWithholding(folder, withholdsCandidates(from.folder));
}

function inheritVerdicts(db: Database, { from, identities, cases }: Inheritance): void {
  for (const { key, evaluator, isolation, toolchains } of identities) {
    insert(db, 'identities', { key, evaluator: JSON.stringify(evaluator), isolation });
    insert(db, 'active_evaluators', { at: new Date().toISOString(), evaluator_id: evaluator.id, identity: key });
    for (const [tool, version] of Object.entries(toolchains))
      insert(db, 'toolchains', { identity: key, tool, version });
    for (const row of from.select<Row>('SELECT * FROM evaluations WHERE identity = ? ORDER BY seq', key))
      if (cases.has(String(row.case_id))) insert(db, 'evaluations', row);
  }
}

/** An adapter may have left anything in its state. Links stay links, and sockets and pipes are left out. */
function copyFolder(source: string, target: string): void {
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [join(source, entry.name), join(target, entry.name)];
    if (entry.isDirectory()) copyFolder(from, to);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
    else if (entry.isFile()) {
      copyFileSync(from, to);
      syncFolder(to);
    }
  }
  syncFolder(target);
}
