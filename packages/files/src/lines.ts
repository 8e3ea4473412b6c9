import { createHash } from 'node:crypto';
import { readSync, writeFileSync } from 'node:fs';
import { decodeChunks, splitLines } from './decode.ts';
import { openFile } from './open.ts';

const CHUNK_BYTES = 2 ** 16;
const BATCH = 500;

/** The lines of a file that exgen wrote, as `text.split('\n')` would give them. */
export function fileLines(file: string): Generator<string, undefined> {
  return splitLines(decodeChunks(readChunks(file)));
}

/** A few hundred at a time, for making the text of many rows piece by piece. */
export function* batches<Row>(rows: Iterable<Row>): Generator<Row[], undefined> {
  let batch: Row[] = [];
  for (const row of rows) {
    if (batch.push(row) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** Of the whole that the pieces make. `also` sees each. */
export function digestPieces<Piece extends string | Uint8Array>(
  pieces: Iterable<Piece>,
  also?: (piece: Piece) => void,
): string {
  const hash = createHash('sha256');
  for (const piece of pieces) {
    hash.update(piece);
    also?.(piece);
  }
  return `sha256:${hash.digest('hex')}`;
}

/** Gives the file's digest. */
export function writePieces(file: string, pieces: Iterable<string>): string {
  using out = openFile(file, 'w', 0o644);
  return digestPieces(pieces, (piece) => writeFileSync(out.fd, piece));
}

export function digestFile(file: string): string {
  return digestPieces(readChunks(file));
}

const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

/** Each is valid only until another is read. */
export function* readChunks(file: string): Generator<Buffer, undefined> {
  using input = openFile(file, 'r');
  const next = (): number => readSync(input.fd, buffer);
  for (let size = next(); size > 0; size = next()) yield buffer.subarray(0, size);
}
