import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { publishFolder } from '@exgen/files';
import { digestJson, hexOf } from '@exgen/protocol';
import envPaths from 'env-paths';

const filling = new Map<string, Promise<string>>();

export function cacheFolder(): string {
  return resolve(process.env.EXGEN_CACHE || envPaths('exgen', { suffix: '' }).cache);
}

export function isOffline(): boolean {
  return !['', '0', 'false'].includes(process.env.EXGEN_OFFLINE ?? '');
}

export function cachePath(kind: string, key: unknown): string {
  return join(cacheFolder(), kind, hexOf(digestJson(key)).slice(0, 24));
}

/** A folder of the user's cache that is filled once, whole or not at all. A failure is not tried again by this process. */
export function cached(kind: string, key: unknown, fill: (draft: string) => Promise<void>): Promise<string> {
  const folder = cachePath(kind, key);
  if (existsSync(folder)) return Promise.resolve(folder);
  const started =
    filling.get(folder) ??
    publishFolder(folder, fill).then(
      () => folder,
      // Another exgen may have been quicker.
      (error) => (existsSync(folder) ? folder : Promise.reject(error)),
    );
  filling.set(folder, started);
  return started;
}
