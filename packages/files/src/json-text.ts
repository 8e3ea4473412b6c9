// JSON.parse rounds large integers, makes 1.0 an integer and sorts keys that are digits. These keep JSON as text.

/** JSON has no such words, so they pass through its parser as numbers that no program prints. */
const NON_FINITE = new Map(Object.entries({ Infinity: '1e999', '-Infinity': '-1e999', NaN: '0e999' }));

interface JsonToken {
  text: string;
  start: number;
}

/** Strings, punctuation and bare words, among which `NaN` and `Infinity`. It does not check their order. */
export function* jsonTokens(json: string, from = 0): Generator<JsonToken> {
  const next = /[[\]{},:"]|[^\s[\]{},:"]+/g;
  next.lastIndex = from;
  for (let match = next.exec(json); match; match = next.exec(json)) {
    if (match[0] === '"') next.lastIndex = stringEnd(json, match.index);
    yield { text: json.slice(match.index, next.lastIndex), start: match.index };
  }
}

/** Each item of the list at `from` or, for an object, its keys and values in turn. */
export function jsonChildren(json: string, from: number): JsonToken[] {
  const children: JsonToken[] = [];
  let [depth, start] = [0, 0];
  for (const token of jsonTokens(json, from)) {
    const { text } = token;
    if (text === ']' || text === '}') depth--;
    else if (depth === 1) start = token.start;
    if (text === '[' || text === '{') depth++;
    else if (depth === 0) break;
    else if (depth === 1 && text !== ',' && text !== ':')
      children.push({ text: json.slice(start, token.start + text.length), start });
  }
  return children;
}

export function jsonParts(json: string): string[] {
  return jsonChildren(json, 0).map(({ text }) => text);
}

/** Integers become bigints, so that they stay exact and apart from decimals. Undefined when `json` is not JSON. */
export function parseExactJson(json: string): unknown {
  const tokens = jsonTokens(json).map(({ text }) => NON_FINITE.get(text) ?? text);
  try {
    return JSON.parse(tokens.toArray().join(' '), (_, value, { source = '' }: { source?: string } = {}) => {
      if (source === NON_FINITE.get('NaN')) return Number.NaN;
      return /^-?\d+$/.test(source) ? BigInt(source) : value;
    });
  } catch {
    return undefined;
  }
}

function stringEnd(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json[before] === '\\') before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
  return json.length;
}
