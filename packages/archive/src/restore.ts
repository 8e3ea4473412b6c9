import { chmodSync, lstatSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isPlainPath } from '@exgen/files';
import { errorCode, type Problem } from '@exgen/protocol';
import { type ArchiveEntry, type ArchiveIndex, decodeName, inFolder, RUN, STUDY } from './format.ts';
import type { Unpacked } from './unpack.ts';

export interface SkippedLink {
  path: string;
  target: string;
}

/**
 * Moves the files of a bag to their own names under `root`. Each entry goes into a folder that was made here, and links
 * are made last, so nothing is written through one. Returns the links that were not made, since they could lead outside.
 */
export function restore(
  { run_path, entries }: ArchiveIndex,
  files: Unpacked,
  root: string,
  problems: Problem[],
): SkippedLink[] {
  const folders = new Map<string, Buffer>([[STUDY, Buffer.from(root)]]);
  const skipped: SkippedLink[] = [];
  /** `work` returns what is wrong with the entry, if anything is. */
  const attempt = (file: string, work: () => string | undefined): void => {
    try {
      const message = work();
      if (message) problems.push({ file, message });
    } catch (error) {
      if (!/^E(EXIST|NOTDIR|NOENT|NAMETOOLONG|ILSEQ|INVAL)$/.test(errorCode(error) ?? '')) throw error;
      problems.push({ file, message: `It cannot be given its name here (${errorCode(error)}).` });
    }
  };
  const put = (entry: ArchiveEntry): string | undefined => {
    const folder = folders.get(dirname(entry.path));
    const name = entry.name === undefined ? Buffer.from(basename(entry.path)) : decodeName(entry.name);
    if (!folder || name.includes('/') || !isPlainPath(name.toString('latin1'))) return 'It leads outside its folder.';
    const place = inFolder(folder, name);
    if (lstatSync(place, { throwIfNoEntry: false })) return 'Another entry has its name.';
    if (entry.type === 'link') {
      const target = decodeName(entry.target);
      if (staysWithin(target.toString('latin1'), entry.path.split('/').length - 3)) symlinkSync(target, place);
      else skipped.push({ path: entry.path, target: entry.target });
    } else if (entry.type === 'folder') {
      if (folders.has(entry.path)) return 'It is listed twice.';
      mkdirSync(place);
      // The owner must be able to fill it, and to remove it.
      chmodSync(place, entry.mode | 0o700);
      folders.set(entry.path, place);
    } else {
      renameSync(files.get(entry.path)?.copy ?? '', place);
      chmodSync(place, entry.mode | 0o400);
    }
    return undefined;
  };
  const putAll = (some: ArchiveEntry[] = []): void => {
    for (const entry of some) attempt(entry.path, () => put(entry));
  };
  const { links, run, study } = Object.groupBy(entries, ({ type, path }) =>
    type === 'link' ? 'links' : path.startsWith(`${RUN}/`) ? 'run' : 'study',
  );
  putAll(study);
  attempt(RUN, () => {
    mkdirSync(dirname(join(root, run_path)), { recursive: true });
    mkdirSync(join(root, run_path));
    folders.set(RUN, Buffer.from(join(root, run_path)));
    return undefined;
  });
  if (problems.length === 0) [run, links].forEach(putAll);
  return skipped;
}

/** A `..` after a name is refused too: that name may be another link, and then it leads up from elsewhere. */
function staysWithin(target: string, depth: number): boolean {
  const names = target.split('/').filter((name) => name !== '' && name !== '.');
  const ups = names.filter((name) => name === '..').length;
  return !/^\/|\0/.test(target) && ups <= depth && names.slice(0, ups).every((name) => name === '..');
}
