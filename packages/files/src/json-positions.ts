import type { Path } from '@exgen/protocol';
import { jsonChildren, jsonTokens } from './json-text.ts';

const LONG_TEXT = 256;

/** Where a part of a file's value was written or, if it is absent, the nearest part above it. */
export interface Position {
  offset: number;
  /** The text of a number or a boolean. */
  typed?: string;
}

/** The offsets of each member's key and value. For an item of a list, they are the same. */
type Members = Map<string, [number, number]>;

/** For valid JSON. It scans only the lists and objects on the way, each once. */
export function jsonPositions(json: string): (path: Path) => Position {
  const scanned = new Map<number, Members>();
  return (path) => {
    let start = json.search(/\S/);
    let offset = start;
    for (const key of path) {
      const member = scanned.getOrInsertComputed(start, () => membersAt(json, start)).get(String(key));
      if (!member) return { offset };
      [offset, start] = member;
    }
    const [token] = jsonTokens(json, start);
    return { offset, typed: token && /^[^"[{]/.test(token.text) ? token.text : undefined };
  };
}

/** The same keys, numbers and lines, with long texts emptied: all that is needed to find a position later. */
export function withoutLongTexts(json: string): string {
  if (json.length < LONG_TEXT) return json;
  const pieces: string[] = [];
  let copied = 0;
  let last = { text: '', start: 0 };
  for (const token of jsonTokens(json)) {
    if (last.text.length >= LONG_TEXT && last.text.startsWith('"') && token.text !== ':') {
      pieces.push(json.slice(copied, last.start), '""');
      copied = last.start + last.text.length;
    }
    last = token;
  }
  return [...pieces, json.slice(copied)].join('');
}

/** The first key that its object has already. `JSON.parse` would keep the last value, and say nothing. */
export function findRepeatedKey(json: string): { key: string; offset: number } | undefined {
  const objects: Set<string>[] = [];
  let last = { text: '', start: 0 };
  for (const token of jsonTokens(json)) {
    if (token.text === '{') objects.push(new Set());
    else if (token.text === '}') objects.pop();
    else if (token.text === ':') {
      const key: string = JSON.parse(last.text);
      if (objects.at(-1)?.has(key)) return { key, offset: last.start };
      objects.at(-1)?.add(key);
    }
    last = token;
  }
  return undefined;
}

function membersAt(json: string, from: number): Members {
  const children = jsonChildren(json, from);
  if (json[from] === '[') return new Map(children.map(({ start }, at) => [String(at), [start, start]]));
  const keys = children.filter((_, at) => at % 2 === 0);
  return new Map(keys.map(({ text, start }, at) => [JSON.parse(text), [start, children[2 * at + 1]?.start ?? start]]));
}
