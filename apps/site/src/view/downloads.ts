import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RELEASE_FILES } from '@exgen/release';

/** Copied beside the pages. A candidate's files are not: served from there, one could run as a page. */
export function downloadsOf(release: string): string[] {
  const { csv, attempts, summary, plan, manifest, calibration } = RELEASE_FILES;
  return [csv, attempts, summary, plan, manifest, calibration].filter((file) => existsSync(join(release, file)));
}
