import { openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { collectGarbageAfter, jsonLength, makeScratchFolder, withLazyFields } from '@exgen/files';
import { ExgenError, messageOf } from '@exgen/protocol';

/** So much of one file stays in memory. */
const KEPT_BYTES = 16 * 2 ** 20;

interface Place {
  descriptor: number;
  start: number;
  size: number;
  /** Or else JSON. */
  isText: boolean;
}

/** Moves the long fields of a large file's records to a temporary file without a name, from where they are read on use. */
export function openSpill(): <T extends object>(record: T) => T {
  let [kept, end] = [0, 0];
  let descriptor: number | undefined;
  const store = (_: string, value: unknown): (() => unknown) => {
    descriptor ??= openUnnamed();
    const isText = typeof value === 'string' && value.isWellFormed();
    const text = isText ? value : JSON.stringify(value);
    const place = { descriptor, start: end, size: Buffer.byteLength(text), isText };
    try {
      writeFileSync(descriptor, text);
    } catch (error) {
      const advice = 'Set TMPDIR to a folder with room for the whole dataset.';
      throw new ExgenError('environment', `A temporary file cannot be written (${messageOf(error)}). ${advice}`);
    }
    end += place.size;
    return readerAt(place);
  };
  return (record) => {
    const length = jsonLength(record);
    collectGarbageAfter(length);
    if (kept + length > KEPT_BYTES) return withLazyFields(record, store);
    kept += length;
    return record;
  };
}

/** In a scope of its own, which does not keep the value alive. */
function readerAt({ descriptor, start, size, isText }: Place): () => unknown {
  return () => {
    collectGarbageAfter(size);
    const bytes = Buffer.allocUnsafe(size);
    readSync(descriptor, bytes, 0, size, start);
    return isText ? bytes.toString() : JSON.parse(bytes.toString());
  };
}

function openUnnamed(): number {
  const file = join(makeScratchFolder(), 'records');
  const descriptor = openSync(file, 'w+', 0o600);
  unlinkSync(file);
  return descriptor;
}
