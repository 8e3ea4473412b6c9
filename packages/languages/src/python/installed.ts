import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const listings = new Map<string, { changedAt: number; packages: [string, string][] }>();

/** The version of each package in these folders, by its normal name. As for an import, the first folder wins. */
export function installedPackages(folders: readonly string[]): Map<string, string> {
  return new Map(folders.toReversed().flatMap(listFolder));
}

export function withVersions(packages: Iterable<[string, string]>): string[] {
  return [...packages].map(([name, version]) => `${name} ${version}`);
}

export function packageName(requirement: string): string {
  return (/^[\w.-]+/.exec(requirement)?.[0] ?? '').toLowerCase().replace(/[-.]/g, '_');
}

/** Read again when it has changed: pip may be run during an evaluation, or in the life of a worker. */
function listFolder(folder: string): [string, string][] {
  const changedAt = statSync(folder, { throwIfNoEntry: false })?.ctimeMs;
  if (changedAt === undefined) return [];
  const known = listings.get(folder);
  if (known?.changedAt === changedAt) return known.packages;
  const packages = readdirSync(folder)
    .sort()
    .flatMap((entry): [string, string][] => {
      const [, name, version] = /^([^-]+)(?:-([^-]+).*)?\.(?:dist|egg)-info$/.exec(entry) ?? [];
      return name ? [[packageName(name), version ?? eggVersion(join(folder, entry, 'PKG-INFO'))]] : [];
    });
  listings.set(folder, { changedAt, packages });
  return packages;
}

function eggVersion(file: string): string {
  return (existsSync(file) && /^Version: *(\S+)/m.exec(readFileSync(file, 'utf8'))?.[1]) || 'unknown';
}
