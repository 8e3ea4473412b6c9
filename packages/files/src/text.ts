import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * For what a candidate or a program wrote, which is never refused: `encoding` unless a byte-order mark says otherwise, with
 * U+FFFD for invalid bytes and `\n` line ends. Undefined for binary data.
 */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string | undefined {
  const text = legacyHookDecode(bytes, encoding);
  return text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n');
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
