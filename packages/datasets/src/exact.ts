// Cases pass through JSON in the plan, the ledger and requests. What that would change is made text as it is read.
import { isMapping, jsonTokens, type Source } from '@exgen/files';
import type { Path } from '@exgen/protocol';

const INTEGER = /^-?\d+$/;

const ESCAPE = /\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\./gi;

export interface Exactness {
  /** The fields whose object becomes JSON text if parsing would change it. */
  objects: readonly string[];
  /** Those whose list or object always does. */
  texts: readonly string[];
  /** Half a character, in which a model's last token may end, becomes U+FFFD. */
  mendsText?: boolean;
}

/**
 * Tests that parsing would change become a JSON string, and any other integer above 2^53 its digits. `NaN`, which pandas
 * writes for an empty cell, becomes null. Lines stay.
 */
export function keepJsonExact(written: string, { objects, texts, mendsText }: Exactness): string {
  const isBroken = mendsText && /\\ud[89a-f]/i.test(written);
  const json = isBroken ? written.replace(ESCAPE, (whole, half) => (half ? '\\ufffd' : whole)) : written;
  const [keys, textKeys] = [objects, texts].map((fields) => new Set(fields.map((field) => JSON.stringify(field))));
  const pieces: string[] = [];
  let [copied, depth, last, key] = [0, 0, '', ''];
  let tests: { start: number; depth: number; isExact: boolean } | undefined;
  const quote = (start: number, end: number): void => {
    const text = json.slice(start, end);
    pieces.push(json.slice(copied, start), JSON.stringify(text), text.replace(/[^\n]+/g, ''));
    copied = end;
  };
  for (const { text, start } of jsonTokens(json)) {
    if (text === ':') key = last;
    if (text === '{' && !tests && last === ':' && keys?.has(key)) tests = { start, depth, isExact: true };
    if ((text === '{' || text === '[') && !tests && last === ':' && textKeys?.has(key))
      tests = { start, depth, isExact: false };
    if (text === '{' || text === '[') depth++;
    if (text === '}' || text === ']') depth--;
    if (!tests && isLargeInteger(text)) quote(start, start + text.length);
    if (!tests && text === 'NaN') {
      pieces.push(json.slice(copied, start), 'null');
      copied = start + text.length;
    }
    if (tests?.isExact && (changesAsNumber(text) || (text === ':' && /^"\d+"$/.test(key)))) tests.isExact = false;
    if (tests?.depth === depth) {
      if (!tests.isExact) quote(tests.start, start + 1);
      tests = undefined;
    }
    last = text;
  }
  return pieces.join('') + json.slice(copied);
}

/** The same for a YAML file, whose value is changed in place. */
export function keepYamlExact(source: Source, testFields: readonly string[]): void {
  const toJson = (value: unknown, path: Path): string => {
    if (Array.isArray(value)) return `[${value.map((item, at) => toJson(item, [...path, at])).join(',')}]`;
    if (isMapping(value)) {
      const members = Object.entries(value).map(
        ([key, item]) => `${JSON.stringify(key)}:${toJson(item, [...path, key])}`,
      );
      return `{${members.join(',')}}`;
    }
    const typed = typeof value === 'number' ? source.typed(path) : undefined;
    if (typed && /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(typed)) return typed;
    // Such as 007, which as an input or output must keep its zeros.
    return JSON.stringify(typed && INTEGER.test(typed) ? typed : value);
  };
  const visit = (parent: unknown, above: Path): void => {
    if (typeof parent !== 'object' || parent === null) return;
    for (const [key, value] of Object.entries(parent)) {
      const path = [...above, key];
      if (testFields.includes(key) && isMapping(value)) {
        const exact = toJson(value, path);
        if (exact !== JSON.stringify(value)) Reflect.set(parent, key, exact);
      } else if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
        const typed = source.typed(path);
        if (typed && INTEGER.test(typed)) Reflect.set(parent, key, typed);
      } else visit(value, path);
    }
  };
  visit(source.value, []);
}

function isLargeInteger(token: string): boolean {
  return INTEGER.test(token) && !Number.isSafeInteger(Number(token));
}

function changesAsNumber(token: string): boolean {
  return /^-?(\d|NaN$|Infinity$)/.test(token) && JSON.stringify(Number(token)) !== token;
}
