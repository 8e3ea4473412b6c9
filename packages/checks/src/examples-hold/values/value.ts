import { QUOTED } from '../notation.ts';

/** A value of any language, as a statement writes it or as a program gave it. */
export type Value =
  | { kind: 'none' }
  /** `...` */
  | { kind: 'any' }
  | { kind: 'bool'; value: boolean }
  | { kind: 'number'; text: string; isCut?: boolean }
  /** A `word` is written without quotes. */
  | { kind: 'text' | 'word'; text: string }
  | { kind: 'list' | 'set'; items: Value[] }
  | { kind: 'map'; entries: [Value, Value][] }
  /** Written, as `Point(1, 2)` is. */
  | { kind: 'named'; name: string; inner: Value }
  /** Given. `texts` are the ways in which it prints itself. */
  | { kind: 'object'; name: string; texts: string[]; fields: [Value, Value][]; items?: Value[]; isConstant?: boolean };

const DEEPEST = 40;
const STRING = new RegExp(`[bru]?(?:${QUOTED.source})`, 'uy');
const NUMBER =
  /[+\-−]?(?:0x[\da-f]+|0b[01]+|(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)(?:u?l{0,2}|[fdn])(?![\p{L}\d_]|\.\d)/iuy;
const SPECIAL_NUMBER = /(?:float\(['"])?([+-]?)(?:math\.|Double\.)?(nan|inf(?:inity)?)\b(?:['"]\))?/iy;
const NAME =
  /(?:new\s+|\(\w+\s*\[\]\)\s*(?=\{))?([A-Za-z_][\w.]*|(?=\{))(?:<[\w<>, ]*>)?(?:(?:\[\])+\s*(?=\{)|\(\d+\) (?=\{)| (?=\{))?(?=[([{])/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const CONSTANTS: [RegExp, Value][] = [
  [/(?:Optional\w*\.empty(?:\(\))?|(?:none|null|nil|nullptr|undefined)\b)/iy, { kind: 'none' }],
  [/true\b/iy, { kind: 'bool', value: true }],
  [/false\b/iy, { kind: 'bool', value: false }],
  [/\.{3}|…/y, { kind: 'any' }],
];

/** The value at the start of the text, and what follows it. A word is a value only inside brackets. */
export function leadingValue(text: string): { value: Value; rest: string } | undefined {
  const reader = new Reader(text);
  const value = reader.literal(0);
  return value && { value, rest: text.slice(reader.at) };
}

export function wholeValue(text: string): Value | undefined {
  const { value, rest } = leadingValue(text) ?? {};
  return rest?.trim() ? undefined : value;
}

/** It has no word in it, which might be the name of something else. */
export function isPlain(value: Value): boolean {
  if (value.kind === 'map') return value.entries.every(([, item]) => isPlain(item));
  return 'items' in value ? (value.items ?? []).every(isPlain) : !['word', 'named', 'any'].includes(value.kind);
}

export function show(value: Value): string {
  const pairs = (entries: [Value, Value][]): string => entries.map((entry) => entry.map(show).join(': ')).join(', ');
  switch (value.kind) {
    case 'none':
      return 'null';
    case 'any':
      return '...';
    case 'bool':
      return `${value.value}`;
    case 'text':
      return JSON.stringify(value.text);
    case 'list':
      return `[${value.items.map(show).join(', ')}]`;
    case 'set':
      return `{${value.items.map(show).sort().join(', ')}}`;
    case 'map':
      return `{${pairs(value.entries)}}`;
    case 'named':
      return value.name + show(value.inner);
    case 'object':
      return value.texts[0] ?? `${value.name} {${pairs(value.fields)}}`;
    default:
      return value.text;
  }
}

class Reader {
  at = 0;
  readonly #text: string;
  /** Each character may be read a few times, as part of a literal and then of a word, but not without end. */
  #budget: number;

  constructor(text: string) {
    this.#text = text;
    this.#budget = 20 * text.length + 100;
  }

  literal(depth: number): Value | undefined {
    if (depth > DEEPEST || this.#budget < 0) return undefined;
    this.#take(/\s*/y);
    const string = this.#take(STRING)?.[0];
    if (string) return { kind: 'text', text: unquote(string) };
    const number = this.#take(NUMBER)?.[0].replace('−', '-').replaceAll('_', '');
    if (number) {
      const text = /0x/i.test(number) ? number : number.replace(/[a-z]+$/i, '');
      return { kind: 'number', text, isCut: !!this.#take(/\.{3}|…/y) };
    }
    const [, sign, special] = this.#take(SPECIAL_NUMBER) ?? [];
    if (special) return { kind: 'number', text: /nan/i.test(special) ? 'NaN' : `${sign}Infinity` };
    const [, constant] = CONSTANTS.find(([pattern]) => this.#take(pattern)) ?? [];
    if (constant) return constant;
    const name = this.#take(NAME)?.[1];
    const inner = this.#brackets(depth);
    return name && inner ? { kind: 'named', name, inner } : inner;
  }

  #brackets(depth: number): Value | undefined {
    const opener = this.#take(/[([{]/y)?.[0];
    if (!opener) return undefined;
    const [items, entries]: [Value[], [Value, Value][]] = [[], []];
    while (!this.#take(/\s*(?=[)\]}])/y)) {
      const item = this.#item(depth);
      const mapped = item && this.#take(/\s*(?:=>|->|[:=→])/y) ? this.#item(depth) : null;
      if (!item || mapped === undefined) return undefined;
      if (mapped) entries.push([item, mapped]);
      else items.push(item);
      this.#take(/\s*,/y);
    }
    if (this.#take(/./y)?.[0] !== CLOSERS[opener]) return undefined;
    if (entries.length === 0) return { kind: opener === '{' ? 'set' : 'list', items };
    if (items.some(({ kind }) => kind !== 'any')) return undefined;
    return { kind: 'map', entries: [...entries, ...items.map((any): [Value, Value] => [any, any])] };
  }

  #item(depth: number): Value | undefined {
    const start = this.at;
    const value = this.literal(depth + 1);
    if (value && this.#take(/(?=\s*(?:[,:=→)\]}]|->))/y)) return value;
    this.at = start;
    const word = this.#take(/(?:(?!->)[^,:=→()[\]{}])+/y)?.[0].trim();
    return word ? { kind: 'word', text: word.replace(/^\.(?=[a-z])/i, '') } : undefined;
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    this.#budget--;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

function unquote(string: string): string {
  const body = string.replace(/^[bru]/, '');
  const inner = /^("""|''')/.test(body) ? body.slice(3, -3) : body.slice(1, -1);
  if (string.startsWith('r')) return inner;
  return inner.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|([ntr0'"\\]))/gi, (_, wide, narrow, char) =>
    char ? (ESCAPES[char] ?? char) : String.fromCharCode(Number.parseInt(wide ?? narrow, 16)),
  );
}
