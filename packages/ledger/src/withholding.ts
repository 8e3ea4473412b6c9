import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseJson, syncFolder, valueAt, writeFile } from '@exgen/files';
import { errorCode } from '@exgen/protocol';

/** A file and not a record, so that making a release neither locks the ledger nor upgrades it. */
const MARKER = 'withhold-candidates';
/** Overrules the releases that were made before the choice was undone. */
const UNDONE = 'publish-candidates';

/** By the run's own note or, where it has none, by one of its releases in the same working folder. */
export function withholdsCandidates(run: string): boolean {
  if (existsSync(join(run, MARKER))) return true;
  const releases = join(run, '../../releases');
  if (existsSync(join(run, UNDONE)) || !existsSync(releases)) return false;
  return readdirSync(releases).some((name) => isWithheldIn(join(releases, name), basename(run)));
}

export function setWithholding(run: string, withholds: boolean): void {
  if (withholds ? existsSync(join(run, MARKER)) : !withholdsCandidates(run)) return;
  const text = withholds
    ? 'Releases of this run withhold its candidates, until one is made with --publish-candidates.\n'
    : 'Releases of this run publish its candidates, until one is made with --withhold-candidates.\n';
  writeFile(join(run, withholds ? MARKER : UNDONE), text, { durable: true });
  rmSync(join(run, withholds ? UNDONE : MARKER), { force: true });
  syncFolder(run);
}

/** Gives warnings, since a run that cannot be written to can still be released and archived. */
export function rememberWithholding(run: string): string[] {
  try {
    setWithholding(run, true);
    return [];
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')) throw error;
    return ['The run is read-only, so it cannot remember --withhold-candidates. Pass that for each release.'];
  }
}

/** Whether a release of this run is there that withholds its candidates by choice, and not with its briefs. */
export function isWithheldIn(release: string, run: string): boolean {
  const file = join(release, 'release.json');
  const manifest = existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : undefined;
  const withheld = [valueAt(manifest, ['withheld'])].flat();
  return valueAt(manifest, ['run']) === run && withheld.includes('candidates') && !withheld.includes('briefs');
}
