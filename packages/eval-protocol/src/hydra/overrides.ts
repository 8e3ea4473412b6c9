import { isMapping, parseSource, valueAt } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { type Mapping, merge, nest } from './merge.ts';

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
    throw new ExgenError('input', `"${text}" is no override. Write a.b=value, +a.b=value or ~a.b.`);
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
  const path = key.split('.');
  const parent = valueAt(tree, path.slice(0, -1));
  const last = path.at(-1) as string;
  if (Array.isArray(parent) && Number(last) < parent.length)
    parent.splice(Number(last), 1, ...(removes ? [] : [value]));
  else if (!removes) return merge(tree, nest(path, value));
  else if (isMapping(parent)) delete parent[last];
  return tree;
}
