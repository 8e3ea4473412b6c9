import type { Path } from '@exgen/protocol';
import { jsonTokens } from './json-text.ts';

const LONG_TEXT = 256;

/** Where a part of a file's value was written or, if it is absent, the nearest part above it. */
export interface Place {
  offset: number;
  /** The text of a number or a boolean. */
  typed?: string;
}

/** The offsets of a member's key and value. For an item of a list, they are the same. */
type Members = Map<string, { offset: number; start: number }>;

/** For valid JSON. It scans only the lists and objects on the way, each once. */
export function jsonPlaces(json: string): (path: Path) => Place {
  const scanned = new Map<number, Members>();
  return (path) => {
    let start = json.search(/\S/);
    let offset = start;
    for (const key of path) {
      const members = scanned.get(start) ?? membersAt(json, start);
      scanned.set(start, members);
      const member = members.get(String(key));
      if (!member) return { offset };
      ({ offset, start } = member);
    }
    const [token] = jsonTokens(json, start);
    return { offset, typed: token && /^[^"[{]/.test(token.text) ? token.text : undefined };
  };
}

/** The same keys, numbers and lines, with long texts emptied: all that is needed to find a place later. */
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
  const members: Members = new Map();
  let key: { text: string; start: number } | undefined;
  let depth = 0;
  for (const token of jsonTokens(json, from)) {
    const { text, start } = token;
    if (text === ']' || text === '}') depth--;
    else if (depth === 1 && text !== ',' && text !== ':') {
      if (json[from] === '[') members.set(String(members.size), { offset: start, start });
      else if (key) members.set(JSON.parse(key.text), { offset: key.start, start });
      key = key ? undefined : token;
    }
    if (text === '[' || text === '{') depth++;
    if (depth === 0) break;
  }
  return members;
}
