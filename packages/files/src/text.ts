import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { codeOf, messageOf, problemsError } from '@exgen/protocol';

const MAX_TEXT_BYTES = 512 * 1024 * 1024;

/** Reads a user's text file, gzipped or not, whatever editor saved it. */
export function readText(file: string, maxBytes = MAX_TEXT_BYTES): string {
  const refuse = (message: string, suggestion?: string): Error => problemsError([{ file, message, suggestion }]);
  const tooLarge = `The file is larger than ${maxBytes / 2 ** 20} MiB, the most that exgen reads.`;
  let bytes: Uint8Array | undefined;
  try {
    if (statSync(file).size <= maxBytes) bytes = readFileSync(file);
    if (bytes?.[0] === 0x1f && bytes[1] === 0x8b) bytes = gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw refuse('There is no such file.', 'Check the path.');
    if (codeOf(error) === 'EISDIR') throw refuse('This is a folder.', 'Name a file in it.');
    throw refuse(codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : `It cannot be read: ${messageOf(error)}.`);
  }
  if (!bytes) throw refuse(tooLarge);
  const text = decodeText(bytes);
  if (text === undefined) throw refuse('This is not a text file.', 'Save it as UTF-8 text.');
  return text;
}

/** As `readText`, but of a large file it reads only a start that holds `lines` whole lines that are not blank. */
export function readFirstLines(file: string, lines: number): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  for (let size = 2 ** 16; stats?.isFile() && size < stats.size && size <= MAX_TEXT_BYTES; size *= 2) {
    const text = decodeText(wholeLinesWithin(file, size)) ?? '';
    if (text.split('\n').filter((line) => line.trim() !== '').length >= lines) return text;
  }
  return readText(file);
}

/** Empty when the file cannot be read, which `readText` then puts in words. */
function wholeLinesWithin(file: string, size: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    let bytes = Buffer.alloc(size);
    readSync(descriptor, bytes);
    if (bytes[0] === 0x1f && bytes[1] === 0x8b)
      bytes = gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_TEXT_BYTES });
    const isLittleEndian = bytes[0] === 0xff || (bytes[0] !== 0 && bytes[1] === 0);
    const lineEnd = Buffer.from(isLittleEndian ? '\n\0' : '\n');
    const last = bytes.lastIndexOf(lineEnd);
    return bytes.subarray(0, last < 0 ? 0 : last + lineEnd.length);
  } catch {
    return new Uint8Array();
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** UTF-8, UTF-16 or Windows-1252 to text with `\n` line ends; undefined for binary data. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decode(bytes);
  return text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second, third, fourth] = bytes;
  // Without a byte-order mark, UTF-16 shows by the zero halves of its first characters.
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function toJsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

/** The text of a file in a tree; empty when it is missing or binary. */
export function textOf(tree: ReadonlyMap<string, Uint8Array>, path: string): string {
  return decodeText(tree.get(path) ?? new Uint8Array()) ?? '';
}
