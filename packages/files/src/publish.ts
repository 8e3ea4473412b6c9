import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { displayPath } from './names.ts';
import { withPrivateFolder } from './temporary.ts';
import { isVacant, syncFolder, writeFile } from './write.ts';

/** `write` makes a file beside `path`, which then takes its place. After a kill or a full disk, `path` is the old one or the new. */
export function publishFile(path: string, write: (draft: string) => unknown): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * For files among the user's own, which keep their modes. All are on the disk before the first takes its place, and
 * their drafts lie where no reader of exercises looks.
 */
export async function publishFiles(texts: ReadonlyMap<string, string>): Promise<void> {
  const files = [...texts];
  const [first] = texts.keys();
  if (first === undefined) return;
  for (const [file] of files) mkdirSync(dirname(file), { recursive: true });
  await withPrivateFolder(join(dirname(first), '.exgen-draft-'), async (stage) => {
    for (const [at, [file, text]] of files.entries())
      writeFile(join(stage, `${at}`), text, { mode: statSync(file, { throwIfNoEntry: false })?.mode, durable: true });
    for (const [at, [file]] of files.entries()) renameSync(join(stage, `${at}`), file);
  });
}

/**
 * Fills a folder beside `path` and moves it into place, so that `path` is whole or absent. Only with `replace` may
 * something be there already.
 */
export function publishFolder(
  path: string,
  fill: (draft: string) => void | Promise<void>,
  { replace = false } = {},
): Promise<void> {
  return withStage(path, async (stage, target) => {
    const [draft, previous] = [join(stage, 'new'), join(stage, 'old')];
    try {
      mkdirSync(draft);
      await fill(draft);
      if (replace && existsSync(target)) renameSync(target, previous);
      renameSync(draft, target);
      syncFolder(dirname(target));
    } finally {
      if (existsSync(previous) && !existsSync(target)) renameSync(previous, target);
    }
  });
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
  requireFree(path, kind);
  return withStage(path, async (stage, target) => {
    const draft = join(stage, 'new');
    if (kind === 'folder') mkdirSync(draft, { mode: 0o700 });
    const made = await make(draft);
    requireFree(target, kind);
    renameSync(draft, target);
    syncFolder(dirname(target));
    return made;
  });
}

async function withStage<T>(path: string, use: (stage: string, target: string) => Promise<T>): Promise<T> {
  const target = resolve(path);
  mkdirSync(dirname(target), { recursive: true });
  return withPrivateFolder(join(dirname(target), `.${basename(target)}.draft-`), (stage) => use(stage, target));
}
