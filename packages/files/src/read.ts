import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { codeOf, type ExgenError, messageOf, problemsError } from '@exgen/protocol';
import { adviceOnAccents } from './names.ts';
import { decodeText } from './text.ts';

const MAX_TEXT_BYTES = 512 * 2 ** 20;
/** Above the largest file of APPS, which has over 1 GB. */
const MAX_LINES_BYTES = 2000 * 2 ** 20;

const NEW_LINE = 0x0a;

export interface Line {
  text: string;
  /** Counted from 1. */
  line: number;
}

/** Reads a user's text file, gzipped or not, whatever editor saved it. */
export function readText(file: string, maxBytes = MAX_TEXT_BYTES): string {
  return toText(readBytes(file, maxBytes), file);
}

/** The first lines that are not blank, decoded as by `readText`. Of a large file it reads only as much as they need. */
export function readLines(file: string, most = Number.POSITIVE_INFINITY): IteratorObject<Line> {
  const size = Number.isFinite(most) ? reading(file, () => statSync(file).size) : 0;
  for (let start = 2 ** 16; start < size && start <= MAX_LINES_BYTES; start *= 2) {
    const lines = [...toLines(wholeLinesIn(readStart(file, start)), file).take(most)];
    if (lines.length === most) return lines.values();
  }
  return toLines(readBytes(file, MAX_LINES_BYTES), file).take(most);
}

/** The content of a user's file, unzipped if it is gzipped. */
export function readBytes(file: string, maxBytes: number): Buffer {
  const tooLarge = (state: string): ExgenError =>
    refusal(file, `${state} is larger than ${maxBytes / 2 ** 20} MiB, the most that exgen reads.`, 'Make it smaller.');
  if (reading(file, () => statSync(file).size) > maxBytes) throw tooLarge('The file');
  const bytes = reading(file, () => readFileSync(file));
  try {
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: maxBytes }) : bytes;
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge('Unzipped, the file');
    throw refusal(file, `This gzip file is cut short or damaged (${messageOf(error)}).`, 'Fetch or pack it again.');
  }
}

/** At most the first `size` bytes of a user's file. */
export function readStart(file: string, size: number): Buffer {
  return reading(file, () => {
    const [fd, start] = [openSync(file, 'r'), Buffer.allocUnsafe(size)];
    try {
      return start.subarray(0, readSync(fd, start));
    } finally {
      closeSync(fd);
    }
  });
}

/** As `decodeText`, but it refuses what is no text, or could be read in two ways. */
export function toText(bytes: Buffer, file: string): string {
  const text = decodeText(bytes);
  if (text === undefined) {
    throw ['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))
      ? refusal(file, 'This is a workbook, a document or a zip file.', 'Save it as CSV or plain text, or unpack it.')
      : refusal(file, 'This is not a text file.', 'Save it as UTF-8 text.');
  }
  const line = isUtf8(bytes) || bytes.includes(0) ? undefined : strayLine(bytes.toString());
  if (line === undefined) return text;
  const message = 'The file is UTF-8, but this line is in another encoding.';
  throw problemsError([{ file, line, message, suggestion: 'Type its accents and quotes again.' }]);
}

/** Where text that is mostly UTF-8 is not. Read as Windows-1252, all its other accents would be garbled. */
function strayLine(asUtf8: string): number | undefined {
  const stray = asUtf8.length - asUtf8.replaceAll('\uFFFD', '').length;
  const sound = asUtf8.replace(/[\p{ASCII}\uFFFD]+/gu, '').length;
  if (sound < stray && !asUtf8.startsWith('\uFEFF')) return undefined;
  return asUtf8.slice(0, asUtf8.indexOf('\uFFFD')).split(/\r\n?|\n/).length;
}

function* toLines(bytes: Buffer, file: string): Generator<Line> {
  let line = 0;
  for (const text of isUtf8(bytes) && !bytes.includes(0) ? utf8Lines(bytes) : toText(bytes, file).split('\n')) {
    line++;
    if (text.trim() !== '') yield { text, line };
  }
}

// One at a time, since as a whole the text may take twice the memory of its bytes.
function* utf8Lines(bytes: Buffer): Generator<string> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEW_LINE, start) + 1 || bytes.length;
    const text = decodeText(bytes.subarray(start, end)) ?? '';
    yield* (text.endsWith('\n') ? text.slice(0, -1) : text).split('\n');
  }
}

/** Empty for a damaged gzip file, which `readBytes` then puts in words. */
function wholeLinesIn(start: Buffer): Buffer {
  let bytes = start;
  try {
    if (isGzip(start))
      bytes = gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_LINES_BYTES });
  } catch {
    return Buffer.of();
  }
  const isLittleEndian = bytes[0] === 0xff || (bytes[0] !== 0 && bytes[1] === 0);
  const lineEnd = Buffer.from(isLittleEndian ? '\n\0' : '\n');
  const last = bytes.lastIndexOf(lineEnd);
  return bytes.subarray(0, last < 0 ? 0 : last + lineEnd.length);
}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function reading<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw refusal(file, 'There is no such file.', adviceOnAccents(file) ?? 'Check the path.');
    if (code === 'EISDIR') throw refusal(file, 'This is a folder.', 'Name a file in it.');
    if (code === 'EACCES') throw refusal(file, 'You may not read it.', 'Check its owner and permissions.');
    throw refusal(file, `It cannot be read: ${messageOf(error)}.`);
  }
}

function refusal(file: string, message: string, suggestion?: string): ExgenError {
  return problemsError([{ file, message, suggestion }]);
}
