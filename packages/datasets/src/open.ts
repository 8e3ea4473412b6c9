import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  CorruptedError,
  type DecryptOptions,
  decryptFile,
  isEncrypted,
  parseJson,
  publishPrivate,
  readTar,
  readText,
  type TarEntry,
  toJson,
  valueAt,
  writeChunks,
  writeFile,
} from '@exgen/files';
import { Digest, digestJson, ExgenError, fileError, listSome } from '@exgen/protocol';
import { checked, digestPath } from './seal.ts';
import { parseRecord, RECORD_FILE, refuseNewer, type SealRecord } from './seal-record.ts';

const MAX_RECORD_BYTES = 64 * 2 ** 20;

export interface OpenOptions extends DecryptOptions {
  /** As it was published: `sha256:...`, or the file that contains it. Default: the one beside the sealed file. */
  digest?: string;
}

interface Opened {
  dataset: string;
  digest: string;
  /** Null when the digest itself was given. */
  digest_file: string | null;
  files: string[];
}

/** Fills the new folder `out`, whole or not at all, if the sealed file matches the published digest. */
export async function openDataset(sealed: string, out: string, options: OpenOptions): Promise<Opened> {
  if (!isEncrypted(sealed)) {
    const message = existsSync(sealed) ? 'It is not a sealed dataset.' : 'There is no such file.';
    throw fileError(sealed, message, 'Name the .age file from "exgen dataset seal".');
  }
  const published = readDigest(options.digest ?? digestPath(sealed));
  const record = await publishPrivate(out, 'folder', async (draft) => {
    let record: SealRecord | undefined;
    const due = new Set<string>();
    await readTar(decryptFile(sealed, options), async (entry) => {
      const { path, kind, content } = entry;
      if (!record) {
        record = await readRecord(entry, sealed, published.digest);
        for (const file of Object.keys(record.files)) due.add(file);
        return writeFile(join(draft, RECORD_FILE), toJson(record));
      }
      const unsealed = new CorruptedError(`Its file ${path} is not what was sealed.`);
      if (kind !== 'file' || !due.delete(path)) throw unsealed;
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      await writeChunks(join(draft, path), checked(content, record.files[path], unsealed));
    });
    if (!record || due.size > 0) throw new CorruptedError(`It lacks ${listSome([...due]) || RECORD_FILE}.`);
    return record;
  }).catch((error) => {
    throw error instanceof CorruptedError ? fileError(sealed, error.message, 'Nothing was opened.') : error;
  });
  return { dataset: join(out, record.dataset), ...published, files: Object.keys(record.files) };
}

async function readRecord({ path, size, content }: TarEntry, sealed: string, published: string): Promise<SealRecord> {
  const isRecord = path === RECORD_FILE && size <= MAX_RECORD_BYTES;
  const record = isRecord ? parseRecord(String(await buffer(Readable.from(content))), sealed) : undefined;
  if (!record) throw new CorruptedError(`It is not a sealed dataset: it does not start with a valid ${RECORD_FILE}.`);
  if (digestJson(record) === published) return record;
  throw new CorruptedError(
    `It is not the dataset that was published: its digest is ${digestJson(record)}, not ${published}.`,
  );
}

function readDigest(given: string): Pick<Opened, 'digest' | 'digest_file'> {
  const typed = (text: string): string | undefined =>
    Digest.safeParse(`sha256:${text.trim().replace(/^sha256:/i, '')}`.toLowerCase()).data;
  const own = typed(given);
  if (own) return { digest: own, digest_file: null };
  const advice = 'Give --digest the published digest, as sha256: and 64 hex digits, or the file that contains it.';
  if (!existsSync(given)) throw new ExgenError('input', `${given} is neither a digest nor a file. ${advice}`);
  const text = readText(given, 2 ** 20);
  refuseNewer(parseJson(text), given);
  const digest = typed(String(valueAt(parseJson(text), ['digest']) ?? text));
  if (!digest) throw fileError(given, 'It has no digest.', advice);
  return { digest, digest_file: given };
}
