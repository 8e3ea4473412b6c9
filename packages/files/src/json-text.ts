// JSON.parse rounds large integers, makes 1.0 an integer and sorts keys that are digits. These keep JSON as text.

export interface JsonToken {
  text: string;
  start: number;
}

/** Strings, punctuation and bare words, among which Python's `NaN` and `Infinity`. It does not check their order. */
export function* jsonTokens(json: string, from = 0): Generator<JsonToken> {
  const next = /[[\]{},:"]|[^\s[\]{},:"]+/g;
  next.lastIndex = from;
  for (let match = next.exec(json); match; match = next.exec(json)) {
    if (match[0] === '"') next.lastIndex = stringEnd(json, match.index);
    yield { text: json.slice(match.index, next.lastIndex), start: match.index };
  }
}

/** The text of each item of a list or, for an object, of its keys and values in turn. */
export function jsonParts(json: string): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { text, start } of jsonTokens(json)) {
    if (text === ']' || text === '}') depth--;
    else if (depth === 1) from = start;
    if (text === '[' || text === '{') depth++;
    else if (depth === 1 && text !== ',' && text !== ':') parts.push(json.slice(from, start + text.length));
  }
  return parts;
}

/** Integers become bigints, so that they stay exact and apart from decimals. Undefined when `json` is no JSON. */
export function parseExactJson(json: string): unknown {
  const tagged = jsonTokens(json)
    .map(({ text }) => (/^-?(\d|NaN$|Infinity$)/.test(text) ? `{"\\u0000":"${text}"}` : text))
    .toArray();
  const toNumber = (text: string): bigint | number => {
    if (/^-?\d+$/.test(text)) return BigInt(text);
    return /^-?(NaN|Infinity)$/.test(text) ? Number(text) : JSON.parse(text);
  };
  try {
    return JSON.parse(tagged.join(' '), (_, value) =>
      typeof value?.['\0'] === 'string' ? toNumber(value['\0']) : value,
    );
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
