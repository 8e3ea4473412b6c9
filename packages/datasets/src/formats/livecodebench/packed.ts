import { inflateSync } from 'node:zlib';

const MOST_BYTES = 2 ** 30;
const [PROTOCOL, FRAME] = [0x80, 0x95];
/** By the opcodes for a string, how many bytes give its length. */
const LENGTH_BYTES: Record<number, number> = { 140: 1, 88: 4, 141: 8 };
/** Nothing, or a note for the memo, and then the end. */
const ENDING = /^(94|71..)?2e$/;

/**
 * The text in base64 of zlib of a pickle of one string. Undefined for anything else: a pickle is a program, and this
 * runs none of it.
 */
export function unpackText(packed: string): string | undefined {
  try {
    const bytes = inflateSync(Buffer.from(packed, 'base64'), { maxOutputLength: MOST_BYTES });
    let at = bytes[0] === PROTOCOL ? 2 : 0;
    if (bytes[at] === FRAME) at += 9;
    const size = LENGTH_BYTES[bytes.readUInt8(at)];
    if (!size) return undefined;
    const start = at + 1 + size;
    const end = start + bytes.readUIntLE(at + 1, Math.min(size, 6));
    return ENDING.test(bytes.toString('hex', end)) ? bytes.toString('utf8', start, end) : undefined;
  } catch {
    return undefined;
  }
}
