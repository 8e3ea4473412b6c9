import { readFileSync, readSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { crc32, gunzipSync } from 'node:zlib';
import { ExgenError, errorCode, fileError, messageOf } from '@exgen/protocol';
import { type Decoding, decodeUserFile, splitLines } from './decode.ts';
import { readChunks } from './lines.ts';
import { adviceOnAccents } from './names.ts';
import { openFile } from './open.ts';

const MAX_TEXT_BYTES = 512 * 2 ** 20;

/** Reads a user's text file, gzipped or not. */
export function readText(file: string, maxBytes = MAX_TEXT_BYTES, decoding: Decoding = {}): string {
  return toText(readBytes(file, maxBytes), file, decoding);
}

/** The text of a user's file, with `\n` line ends. */
export function toText(bytes: Buffer, file: string, decoding: Decoding = {}): string {
  return [...decodeUserFile(() => [bytes], file, decoding)].join('').replace(/\r\n?/g, '\n');
}

/** The first `limit` lines that are not blank, each with its number. It reads only as much of the file as they need. */
export function* readLines(
  file: string,
  { limit, ...decoding }: Decoding & { limit?: number } = {},
): Generator<{ text: string; line: number }> {
  const read = (): Iterable<Buffer> => withinLineLimit(unzippedChunks(file).flatMap(cutAfterLineFeeds), file);
  let [line, found] = [0, 0];
  try {
    for (const untilLineFeed of splitLines(decodeUserFile(read, file, decoding))) {
      const lines = untilLineFeed.split('\r');
      if (untilLineFeed.endsWith('\r')) lines.pop();
      for (const text of lines) {
        line++;
        if (text.trim() === '') continue;
        // Where files were joined, a byte-order mark may start any line.
        yield { text: text.replace(/^\uFEFF/, ''), line };
        if (++found === limit) return;
      }
    }
  } catch (error) {
    throw readError(file, error, MAX_TEXT_BYTES);
  }
}

/** The content of a user's file, unzipped if it is gzipped. */
export function readBytes(file: string, maxBytes: number): Buffer {
  try {
    if (statSync(file).size > maxBytes) throw tooLarge(file, 'The file', maxBytes);
    const bytes = readFileSync(file);
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: maxBytes }) : bytes;
  } catch (error) {
    throw readError(file, error, maxBytes);
  }
}

/** At most the first `size` bytes of a user's file. */
export function readStart(file: string, size: number): Buffer {
  try {
    using input = openFile(file, 'r');
    const start = Buffer.allocUnsafe(size);
    return start.subarray(0, readSync(input.fd, start));
  } catch (error) {
    throw readError(file, error, size);
  }
}

function* unzippedChunks(file: string): Generator<Buffer> {
  if (!isGzip(readStart(file, 2))) return yield* readChunks(file);
  // zlib has no synchronous stream. fflate is loaded only now, and does not look at the checksum.
  const { Gunzip }: typeof import('fflate') = createRequire(import.meta.url)('fflate');
  const ready: Buffer[] = [];
  let [checksum, tail] = [0, Buffer.of()];
  const gunzip = new Gunzip((bytes) => {
    ready.push(Buffer.from(bytes));
    checksum = crc32(bytes, checksum);
  });
  gunzip.onmember = () => {
    checksum = 0;
  };
  for (const chunk of readChunks(file)) {
    try {
      gunzip.push(Buffer.from(chunk));
    } catch (error) {
      throw damagedGzip(file, messageOf(error));
    }
    tail = Buffer.concat([tail, chunk]).subarray(-8);
    yield* ready.splice(0);
  }
  if (tail.length < 8 || tail.readUInt32LE() !== checksum) throw damagedGzip(file, 'its checksum is wrong');
}

/** No string could hold a longer one. */
function* withinLineLimit(pieces: Iterable<Buffer>, file: string): Generator<Buffer> {
  let length = 0;
  for (const piece of pieces) {
    length = piece.at(-1) === 0x0a ? 0 : length + piece.length;
    if (length > MAX_TEXT_BYTES) throw tooLarge(file, 'A line', MAX_TEXT_BYTES);
    yield piece;
  }
}

// Text that is decoded at once takes two bytes a character if any one character needs them.
function* cutAfterLineFeeds(chunk: Buffer): Generator<Buffer> {
  for (let start = 0, end = 0; start < chunk.length; start = end) {
    end = chunk.indexOf(0x0a, start) + 1 || chunk.length;
    yield chunk.subarray(start, end);
  }
}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function readError(file: string, error: unknown, maxBytes: number): ExgenError {
  if (error instanceof ExgenError) return error;
  const code = errorCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return fileError(file, 'There is no such file.', adviceOnAccents(file) ?? 'Check the path.');
  if (code === 'EISDIR') return fileError(file, 'This is a folder.', 'Name a file in it.');
  if (code === 'EACCES') return fileError(file, 'You may not read it.', 'Check its owner and permissions.');
  if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge(file, 'Unzipped, the file', maxBytes);
  if (code?.startsWith('Z_')) return damagedGzip(file, messageOf(error));
  return fileError(file, `It cannot be read: ${messageOf(error)}.`);
}

function damagedGzip(file: string, cause: string): ExgenError {
  return fileError(file, `This gzip file is cut short or damaged (${cause}).`, 'Fetch or pack it again.');
}

function tooLarge(file: string, what: string, maxBytes: number): ExgenError {
  return fileError(
    file,
    `${what} is larger than ${maxBytes / 2 ** 20} MiB, the most that exgen reads.`,
    'Make it smaller.',
  );
}
