import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  displayPath,
  isInside,
  isSystemFile,
  isVacant,
  parentFolders,
  readText,
  removeFolder,
  withPrivateFolder,
  writeFile,
} from '@exgen/files';
import { isSiteFileOfVersion1 } from '@exgen/migrations';
import { ExgenError, errorCode } from '@exgen/protocol';

/** Lists the files that a build put into its folder, which are all that a later build may remove. */
const MARKER = '.exgen-site';
/** Starts the name of the folder in which a new site waits beside the old one. */
const DRAFT = `${MARKER}.draft-`;
/** Without it, GitHub Pages drops the pages whose names start with `~` or `_`. */
const NO_JEKYLL = '.nojekyll';
/** The first to go and the last to come, so that a site which has it is whole. */
const FIRST_PAGE = 'index.html';

/** Throws unless the site of `release` may go to `out`. Returns what an earlier build put there. Both paths are absolute. */
export function checkDestination(release: string, out: string): string[] {
  if (isInside(release, out))
    throw new ExgenError('input', 'A site inside its release would keep that from verifying. Name another folder.');
  if (!existsSync(out)) return [];
  if (!statSync(out).isDirectory()) throw new ExgenError('input', `${displayPath(out)} is a file. Name a folder.`);
  const names = readdirSync(out).filter((name) => !name.startsWith(DRAFT) && !isSystemFile(name));
  if (names.length === 0) return [];
  if (!names.includes(MARKER))
    throw new ExgenError('input', `${displayPath(out)} is not empty, and exgen did not make it. Name a new folder.`);
  const listed = new Set(readText(join(out, MARKER)).split('\n'));
  const tops = new Set(listed.values().map(topName));
  return listFiles(
    out,
    names.filter((name) => tops.has(name)),
  ).filter((path) => listed.has(path) || (listed.has(topName(path)) && isSiteFileOfVersion1(path)));
}

/**
 * Puts the folder `pages` in the place of what was `made` in `out`. What the user added, at any depth,
 * stays. All that needs room is written first, so a full disk costs no earlier site.
 */
export async function installSite(pages: string, out: string, made: readonly string[]): Promise<void> {
  const names = listFiles(pages, readdirSync(pages)).sort();
  const [own, folders] = [new Set(made), new Set(names.flatMap(parentFolders))];
  const entryAt = (path: string): Stats | undefined => lstatSync(join(out, path), { throwIfNoEntry: false });
  const taken =
    [...folders].sort().find((path) => entryAt(path)?.isDirectory() === false) ??
    names.find((path) => !own.has(path) && entryAt(path));
  if (taken)
    throw new ExgenError('input', `The site needs the name ${displayPath(join(out, taken))}. Move what is there.`);
  const isNew = mkdirSync(out, { recursive: true }) !== undefined;
  for (const name of readdirSync(out)) if (name.startsWith(DRAFT)) removeFolder(join(out, name));
  try {
    // Within `out`, which may be a file system of its own, or be in a folder that is not the user's.
    await withPrivateFolder(join(out, DRAFT), async (draft) => {
      const fresh = join(draft, 'new');
      move(pages, fresh);
      for (const folder of folders) mkdirSync(join(out, folder), { recursive: true });
      writeFile(join(draft, 'during'), toLines([...new Set([...made, ...names])]));
      writeFile(join(draft, 'after'), toLines(names));
      writeFile(join(draft, NO_JEKYLL), '');

      renameSync(join(draft, 'during'), join(out, MARKER));
      for (const name of firstPageLast(made).reverse()) renameSync(join(out, name), join(draft, 'old'));
      for (const folder of [...new Set(made.flatMap(parentFolders)).difference(folders)].sort().reverse())
        if (isVacant(join(out, folder))) removeFolder(join(out, folder));
      if (!existsSync(join(out, NO_JEKYLL))) renameSync(join(draft, NO_JEKYLL), join(out, NO_JEKYLL));
      for (const name of firstPageLast(names)) renameSync(join(fresh, name), join(out, name));
      renameSync(join(draft, 'after'), join(out, MARKER));
    });
  } finally {
    if (isNew && isVacant(out)) removeFolder(out);
  }
}

/** The paths of all but folders, among `paths` and under them. No link is followed. */
function listFiles(root: string, paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!lstatSync(join(root, path)).isDirectory()) return path;
    return listFiles(
      root,
      readdirSync(join(root, path)).map((name) => `${path}/${name}`),
    );
  });
}

function topName(path: string): string {
  return path.replace(/\/.*/s, '');
}

function toLines(names: readonly string[]): string {
  return `${names.join('\n')}\n`;
}

function firstPageLast(names: readonly string[]): string[] {
  return names.toSorted((a, b) => Number(a === FIRST_PAGE) - Number(b === FIRST_PAGE));
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true });
  }
}
