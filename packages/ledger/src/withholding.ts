import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder, writeFile } from '@exgen/files';

/** A file and not a record, so that making a release neither locks the ledger nor upgrades it. */
const MARKER = 'withhold-candidates';

export function withholdsCandidates(run: string): boolean {
  return existsSync(join(run, MARKER));
}

export function setWithholding(run: string, withholds: boolean): void {
  if (withholds === withholdsCandidates(run)) return;
  const text = 'Releases of this run withhold its candidates, until one is made with --publish-candidates.\n';
  if (withholds) writeFile(join(run, MARKER), text, { durable: true });
  else rmSync(join(run, MARKER));
  syncFolder(run);
}
