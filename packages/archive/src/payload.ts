import { lstatSync, readdirSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, relative } from 'node:path';
import { isIgnored, isInside } from '@exgen/files';
import { TRANSIENT_FILES } from '@exgen/ledger';
import { count, digestBytes, digestHex, ExgenError } from '@exgen/protocol';
import { type ArchiveEntry, encodeName, inFolder, LIMITS, RUN, STUDY } from './format.ts';

/** The folders that adapters write to. A link there is the adapter's; any other is the user's, and is followed. */
const ADAPTER_FOLDER = new RegExp(`^${RUN}/attempts/[^/]+/(state|try-\\d+/output)(/|$)`);

/** Names that every file system and BagIt tool leaves alone. */
const SAFE_NAME = /^(?! )[\p{L}\p{N}\p{M} ._~+,@#()[\]-]+(?<![ .])$/u;

/** Lists what goes into a bag. It reads no file's content. */
export class Payload {
  readonly entries = new Map<string, ArchiveEntry>();
  readonly files: { path: string; source: Buffer; size: number }[] = [];
  /** Pipes, sockets and devices. */
  readonly leftOut: string[] = [];
  readonly #run: string;

  constructor(run: string) {
    this.#run = run;
    this.#addChildren(Buffer.from(run), RUN, [inodeKey(statSync(run))]);
  }

  /** A file or folder under `root`, with the folders above it. As in a plan's digest, caches are not part of it. */
  addStudy(root: string, path: string): void {
    if (isInside(this.#run, path)) return;
    const names = relative(root, path).split('/').filter(Boolean);
    if (names.length === 0) this.#addChildren(Buffer.from(root), STUDY, [inodeKey(statSync(root))]);
    let [folder, parent]: [Buffer, string] = [Buffer.from(root), STUDY];
    for (const [at, name] of names.entries()) {
      parent = this.#add(folder, parent, Buffer.from(name), at === names.length - 1 ? [] : undefined);
      folder = inFolder(folder, Buffer.from(name));
    }
  }

  #addChildren(folder: Buffer, parent: string, above: readonly string[]): void {
    const names = readdirSync(folder, 'buffer').map((name) => Buffer.from(name));
    const texts = names.map(String);
    for (const name of names.sort(Buffer.compare)) {
      const isLeftOut = parent.startsWith(STUDY)
        ? isIgnored(String(name), texts) || String(inFolder(folder, name)) === this.#run
        : parent === RUN && TRANSIENT_FILES.includes(String(name));
      if (!isLeftOut) this.#add(folder, parent, name, above);
    }
  }

  /** Returns its path in the bag. Without `above`, the folders that it was reached through, a folder is not entered. */
  #add(folder: Buffer, parent: string, name: Buffer, above?: readonly string[]): string {
    const [source, text] = [inFolder(folder, name), String(name)];
    const isSafe = SAFE_NAME.test(text) && text === text.normalize('NFC');
    const path = `${parent}/${isSafe ? text : `=${digestHex(digestBytes(name)).slice(0, 32)}`}`;
    const place = { path, ...(!isSafe && { name: encodeName(name) }) };
    const followed = ADAPTER_FOLDER.test(path) ? undefined : follow(source);
    const stats = followed && !above?.includes(inodeKey(followed)) ? followed : lstatSync(source);
    const mode = stats.mode & 0o777;
    if (this.entries.size >= LIMITS.entries)
      throw new ExgenError('input', `An archive contains at most ${count(LIMITS.entries, 'file')} and folders.`);
    if (stats.isDirectory()) {
      this.entries.set(path, { type: 'folder', ...place, mode });
      if (above) this.#addChildren(source, path, [...above, inodeKey(stats)]);
    } else if (stats.isSymbolicLink()) this.entries.set(path, { type: 'link', ...place, target: this.#target(source) });
    else if (!stats.isFile()) this.leftOut.push(path);
    else if (!this.entries.has(path)) {
      this.entries.set(path, { type: 'file', ...place, mode });
      this.files.push({ path, source, size: stats.size });
    }
    return path;
  }

  /** Adapters are given absolute paths, so their links within the run are made relative, to work in another place. */
  #target(link: Buffer): string {
    const [run, from, to] = [Buffer.from(this.#run), link, Buffer.from(readlinkSync(link, 'buffer'))].map((path) =>
      path.toString('latin1'),
    ) as [string, string, string];
    const isOwn = isAbsolute(to) && isInside(run, to) && isInside(run, from);
    return encodeName(Buffer.from(isOwn ? relative(dirname(from), to) || '.' : to, 'latin1'));
  }
}

/** Undefined for a link that leads nowhere. */
function follow(path: Buffer): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function inodeKey({ dev, ino }: Stats): string {
  return `${dev} ${ino}`;
}
