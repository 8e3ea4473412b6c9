import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A folder's time is coarse, so a listing that is made this soon after a change may miss the next one. */
const SETTLE_MS = 100;

type Installed = [name: string, version: string, installedAt: number | undefined];

const listings = new Map<string, { changedAt: number; packages: Installed[] }>();

/** The version of each package in these folders, by its normal name. As for an import, the first folder wins. */
export function installedPackages(folders: readonly string[]): Map<string, string> {
  return new Map(
    folders.toReversed().flatMap((folder) => listFolder(folder).map(([name, version]) => [name, version])),
  );
}

/** Changes whenever a package is installed or removed, also if the versions end up as they were. */
export function installationStamp(folders: readonly string[]): string {
  return Bun.hash(folders.map(listFolder).join()).toString(16);
}

export function withVersions(packages: Iterable<[string, string]>): string[] {
  return [...packages].map(([name, version]) => `${name} ${version}`);
}

export function packageName(requirement: string): string {
  return (/^[\w.-]+/.exec(requirement)?.[0] ?? '').toLowerCase().replace(/[-.]/g, '_');
}

/** Read again when it has changed: pip may be run during an evaluation, or in the life of a worker. */
function listFolder(folder: string): Installed[] {
  const changedAt = statSync(folder, { throwIfNoEntry: false })?.ctimeMs;
  if (changedAt === undefined) return [];
  const known = listings.get(folder);
  if (known?.changedAt === changedAt) return known.packages;
  const packages = readdirSync(folder)
    .sort()
    .flatMap((entry): Installed[] => {
      const [, name, version] = /^([^-]+)(?:-([^-]+).*)?\.(?:dist|egg)-info$/.exec(entry) ?? [];
      if (!name) return [];
      const installedAt = statSync(join(folder, entry), { throwIfNoEntry: false })?.mtimeMs;
      return [[packageName(name), version ?? eggVersion(join(folder, entry, 'PKG-INFO')), installedAt]];
    });
  if (Math.abs(Date.now() - changedAt) > SETTLE_MS) listings.set(folder, { changedAt, packages });
  return packages;
}

function eggVersion(file: string): string {
  return (existsSync(file) && /^Version: *(\S+)/m.exec(readFileSync(file, 'utf8'))?.[1]) || 'unknown';
}
