import { lstatSync, mkdirSync, mkdtempSync, realpathSync, renameSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { displayPath } from './names.ts';
import { isVacant, removeFolder, syncFolder } from './write.ts';

/** Lends `use` a folder that only its owner can enter. It is removed afterwards, also when exgen is killed. */
export async function withPrivateFolder<T>(prefix: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(resolve(prefix));
  // Its stdin ends when this process does, however that happens.
  const sweeper = Bun.spawn(['/bin/sh', '-c', 'read -r _; rm -rf -- "$0"', folder], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  try {
    return await use(folder);
  } finally {
    removeFolder(folder);
    sweeper.kill();
  }
}

/** Throws unless a new file or folder can be put at `path` without losing anything. */
export function requireFree(path: string, kind: 'file' | 'folder'): void {
  const there = lstatSync(resolve(path), { throwIfNoEntry: false });
  if (!there) return;
  // Moving a folder onto the working folder would leave the user's shell in one that is gone.
  if (kind === 'folder' && there.isDirectory() && isVacant(path) && realpathSync(resolve(path)) !== process.cwd())
    return;
  throw new ExgenError(
    'input',
    `${displayPath(resolve(path))} exists already, and is never overwritten. Name a new ${kind}.`,
  );
}

/**
 * For secret content: `make` writes a file or folder at `draft`, which then moves to `path`, so that it is whole or
 * absent. The folder above the draft is private, and is there for other work too.
 */
export function publishPrivate<T>(
  path: string,
  kind: 'file' | 'folder',
  make: (draft: string) => Promise<T>,
): Promise<T> {
  const target = resolve(path);
  requireFree(target, kind);
  mkdirSync(dirname(target), { recursive: true });
  return withPrivateFolder(join(dirname(target), `.${basename(target)}.draft-`), async (stage) => {
    const draft = join(stage, 'new');
    if (kind === 'folder') mkdirSync(draft, { mode: 0o700 });
    const made = await make(draft);
    requireFree(target, kind);
    renameSync(draft, target);
    syncFolder(dirname(target));
    return made;
  });
}
