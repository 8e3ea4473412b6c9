import { isMapping, parseSource, valueAt } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { type Mapping, merge } from './merge.ts';

/** `a.b=value`, `+a.b=value`, `++a.b=value` or `~a.b`. */
export interface Override {
  key: string;
  value?: unknown;
  adds: boolean;
  removes: boolean;
}

export function parseOverride(text: string): Override {
  const [, sign = '', key, value] = /^(\+\+?|~)?([\w-]+(?:[./][\w-]+)*)(?:=(.*))?$/s.exec(text) ?? [];
  if (!key || (value === undefined && sign !== '~'))
    throw new ExgenError('input', `"${text}" is not an override. Write a.b=value, +a.b=value or ~a.b.`);
  if (/^[^\s'"[{$]+,\S+$/.test(value ?? ''))
    throw new ExgenError('input', `${text} is a sweep. Run once for each value, or put the value in '"quotes"'.`);
  const parsed = value === undefined ? undefined : parseValue(value, key);
  return { key, value: parsed, adds: sign.startsWith('+'), removes: sign === '~' };
}

/** A value as Hydra's command line reads it. Unlike in YAML, a `#` or a `: ` is just text. */
export function parseValue(text: string, key: string): unknown {
  const [, quote, quoted] = /^(['"])(.*)\1$/s.exec(text) ?? [];
  if (quoted !== undefined) return quoted.replaceAll(`\\${quote}`, `${quote}`);
  if (/^(null|true|false)$/i.test(text)) return JSON.parse(text.toLowerCase());
  if (/^[+-]?((0|[1-9][\d_]*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text.replaceAll('_', ''));
  if (!/^(\[.*\]|\{.*\})$/s.test(text)) return text;
  // Hydra needs no space after the colon of a key.
  const spaced = text.replace(/"[^"]*"|'[^']*'|([{,]\s*\w+:)/g, (all, name) => (name ? `${name} ` : all));
  return parseSource(spaced, `The value of ${key}`).value;
}

export function applyOverride(tree: Mapping, { key, value, removes }: Override): Mapping {
  const refuse = (why: string): never => {
    throw new ExgenError('input', `${key} cannot be ${removes ? 'removed' : 'set'}: ${why}`);
  };
  // It changes nothing in place, since a YAML alias may have put one part under several keys.
  const within = (part: unknown, [name = '', ...below]: string[], above: string[]): unknown => {
    const old = valueAt(part, [name]);
    const changed = (): unknown[] => {
      if (below.length > 0) return [within(old, below, [...above, name])];
      return removes ? [] : [isMapping(old) && isMapping(value) ? merge(old, value) : value];
    };
    if (typeof part === 'string' && part.includes('${'))
      return refuse(`${above.join('.')} is ${part}. Override the key that it refers to.`);
    if (removes && old === undefined) return part;
    if (Array.isArray(part)) {
      if (!/^\d+$/.test(name) || old === undefined) refuse(`${above.join('.')} is a list with no item ${name}.`);
      return part.toSpliced(Number(name), 1, ...changed());
    }
    const entries = new Map(isMapping(part) ? Object.entries(part) : []);
    const items = changed();
    if (items.length === 0) entries.delete(name);
    else entries.set(name, items[0]);
    return Object.fromEntries(entries);
  };
  return within(tree, key.split('.'), []) as Mapping;
}
