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
