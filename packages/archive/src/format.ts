import type { Hash } from 'node:crypto';
import { type Chunks, isPlainPath, type PackedFile } from '@exgen/files';
import { Digest, ExgenError } from '@exgen/protocol';
import { z } from 'zod';

export const ARCHIVE_FORMAT = 1;

export const TAGS = {
  declaration: 'bagit.txt',
  info: 'bag-info.txt',
  manifest: 'manifest-sha256.txt',
  tagManifest: 'tagmanifest-sha256.txt',
  index: 'exgen-archive.json',
} as const;

/** exgen's own labels in `bag-info.txt`. */
export const LABELS = { format: 'Exgen-Archive-Format', retention: 'Retain-Until' } as const;

export const DECLARATION = 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n';

export const [RUN, STUDY] = ['data/run', 'data/study'] as const;

export const LIMITS = { entries: 1_000_000, tagBytes: 400 * 2 ** 20 };

export const Day = z.iso.date();

const Path = z.string().refine(isPlainPath, 'It leads outside the archive.');
const Mode = z.int().min(0).max(0o777);

const place = {
  path: Path,
  /** Its own name, percent-encoded, where the last part of `path` only stands in for it. */
  name: z.string().optional(),
};

/** What a bag cannot store by itself: folders, links, modes and odd names. A folder comes before what is in it. */
export const ArchiveEntry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('file'), ...place, mode: Mode }),
  z.object({ type: z.literal('folder'), ...place, mode: Mode }),
  z.object({ type: z.literal('link'), ...place, target: z.string().min(1) }),
]);
export type ArchiveEntry = z.infer<typeof ArchiveEntry>;

/** What `resume` and process evaluators need, and an archive cannot bring. */
export const Requirements = z.object({
  programs: z.array(z.string()),
  variables: z.array(z.string()),
  /** Those that the config names by an absolute path, or that were gone. */
  files: z.array(z.object({ path: z.string(), digest: Digest.optional() })),
  /** What lay beside the config or a program and was left out, since nothing names it. A program may still read it. */
  unnamed: z.array(z.string()).default([]),
});
export type Requirements = z.infer<typeof Requirements>;

/** `exgen-archive.json` */
export const ArchiveIndex = z.object({
  run: z.string(),
  created_at: z.string(),
  /** These two are relative to the folder into which the archive is extracted. */
  run_path: Path,
  config_path: Path.nullable(),
  needs: Requirements,
  entries: z.array(ArchiveEntry).max(LIMITS.entries),
});
export type ArchiveIndex = z.infer<typeof ArchiveIndex>;

/** What every archive command says of an archive. */
export interface ArchiveInfo {
  run: string;
  format: number;
  created_at: string;
  retain_until: string | null;
  retention_passed: boolean;
  encrypted: boolean;
  files: number;
  bytes: number;
  has_config: boolean;
  needs: Requirements;
}

/** What the tag files of a bag say. `files` and `bytes` are those of its payload. */
export interface Bag extends Pick<ArchiveInfo, 'format' | 'files' | 'bytes'> {
  retainUntil: string | null;
  index: ArchiveIndex;
}

export function describeBag({ index, format, retainUntil, files, bytes }: Bag, encrypted: boolean): ArchiveInfo {
  return {
    run: index.run,
    format,
    created_at: index.created_at,
    retain_until: retainUntil,
    // The day itself, in UTC, is the last on which the archive is to be kept.
    retention_passed: retainUntil !== null && retainUntil < new Date().toISOString().slice(0, 10),
    encrypted,
    files,
    bytes,
    has_config: index.config_path !== null,
    needs: index.needs,
  };
}

/** Passes a file's content on, and adds it to `hash`. Throws unless it has the size that was announced. */
export async function* hashing({ path, size, content }: PackedFile, hash: Hash, signal?: AbortSignal): Chunks {
  let read = 0;
  for await (const chunk of content) {
    signal?.throwIfAborted();
    read += chunk.length;
    if (read > size) break;
    hash.update(chunk);
    yield chunk;
  }
  if (read !== size)
    throw new ExgenError('environment', `${path} changed while it was read. Stop what writes to it, and try again.`);
}

/** Names are bytes, and JSON contains only text. */
export function encodeName(name: Buffer): string {
  return name.toString('latin1').replace(/[^ -$&-~]/g, (byte) => `%${Buffer.from(byte, 'latin1').toString('hex')}`);
}

export function decodeName(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

export function inFolder(folder: Buffer, name: Buffer): Buffer {
  return Buffer.concat([folder, Buffer.from('/'), name]);
}
