import { buffer } from 'node:stream/consumers';
import { ExgenError, messageOf } from '@exgen/protocol';
import type { Entry } from 'yauzl';
import { isIgnored } from './ignored.ts';
import { checkName, type Tree } from './tree.ts';

export const ZIP_LIMITS = { entries: 50_000, bytes: 512 * 2 ** 20, archives: 1000 };

/** What may still be unpacked. Nested archives share that of the outermost. */
export type ZipBudget = typeof ZIP_LIMITS;

const [TYPE_MASK, LINK] = [0o170000, 0o120000];
const UTF8_FLAG = 0x800;

/** Unpacks an untrusted archive into memory. Nothing is written, and nothing is inflated beyond the budget. */
export async function readZip(bytes: Uint8Array, name: string, budget: ZipBudget = { ...ZIP_LIMITS }): Promise<Tree> {
  const tree = new Map<string, Uint8Array>();
  try {
    if (--budget.archives < 0) throw new Error(`It is one of more than ${ZIP_LIMITS.archives} nested archives.`);
    const yauzl = await import('yauzl');
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes), { decodeStrings: false });
    budget.entries -= zip.entryCount;
    if (budget.entries < 0) throw new Error(`It has more than ${ZIP_LIMITS.entries} entries.`);
    const wanted = (await Array.fromAsync(zip.eachEntry()))
      .map((entry) => ({ entry, path: entryPath(entry, yauzl) }))
      .filter(({ path }) => path !== undefined);
    // yauzl stops an entry that inflates beyond the size that it declares.
    for (const { entry } of wanted) budget.bytes -= entry.uncompressedSize;
    if (budget.bytes < 0) throw new Error(`It expands to more than ${ZIP_LIMITS.bytes / 2 ** 20} MiB.`);
    for (const { entry, path = '' } of wanted) {
      if (tree.has(path)) throw new Error(`Two files are called ${path}.`);
      if (entry.isEncrypted()) throw new Error('It is encrypted.');
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (Bun.hash.crc32(content) !== entry.crc32) throw new Error(`${path} is damaged.`);
      tree.set(path, content);
    }
    return tree;
  } catch (error) {
    const why = /central directory/i.test(messageOf(error))
      ? 'It is not a zip file, or is cut short.'
      : messageOf(error);
    throw new ExgenError('input', `${name} is refused: ${why}`);
  }
}

/** The same files always give the same bytes. */
export async function writeZip(tree: Tree): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  return zipSync(Object.fromEntries(tree), { mtime: new Date(2000, 0, 1) });
}

/** Undefined for a folder, and for what is not part of any tree. */
function entryPath(entry: Entry, yauzl: typeof import('yauzl')): string | undefined {
  const raw = entry.fileName as unknown as Buffer;
  // macOS writes UTF-8 without saying so.
  const flags = entry.generalPurposeBitFlag | (raw.toString().includes('\uFFFD') ? 0 : UTF8_FLAG);
  const name = yauzl.getFileNameLowLevel(flags, raw, entry.extraFields, false);
  if (yauzl.validateFileName(name)) throw new Error(`The entry ${JSON.stringify(name)} leads outside the archive.`);
  const parts = name.split('/').filter((part) => part !== '' && part !== '.');
  if (name.endsWith('/') || parts.length === 0 || parts.some((part) => isIgnored(part))) return undefined;
  if (((entry.externalFileAttributes >>> 16) & TYPE_MASK) === LINK) throw new Error(`The entry ${name} is a link.`);
  const path = parts.join('/').normalize('NFC');
  checkName(path);
  return path;
}
