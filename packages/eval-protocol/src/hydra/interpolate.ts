import { isMapping, valueAt } from '@exgen/files';
import strftime from 'strftime';
import type { Mapping } from './merge.ts';
import { parseValue } from './overrides.ts';

const MAX_DEPTH = 50;

/** In characters, for one key. A few lines that each refer twice to the next would fill any memory. */
const MAX_WORK = 2 ** 24;
/** What a value costs beside its text. */
const VALUE_WORK = 200;

/** Throws the error for a mistake in the key at `path`. */
type Refuse = (path: readonly string[], message: string) => never;

/** Resolves OmegaConf's `${...}` only in what is asked for, since a config may contain some that cannot be resolved. */
export class Interpolator {
  /** The keys that were asked for, or that an interpolation led to. */
  readonly read = new Set<string>();
  /** The variables that `oc.env` gave. */
  readonly variables = new Map<string, string>();
  readonly #tree: Mapping;
  readonly #now: Date;
  readonly #refuse: Refuse;
  #depth = 0;
  #work = 0;

  constructor(tree: Mapping, now: Date, refuse: Refuse) {
    this.#refuse = (path, why) => refuse(path, `${path.join('.')} ${why}`);
    this.#tree = tree;
    this.#now = now;
  }

  /** Undefined when there is no such key. */
  at(path: readonly string[]): unknown {
    if (this.#depth === 0) this.#work = 0;
    this.read.add(path.join('.'));
    // What stands on the way may itself be an interpolation, as in `dataset: ${datasets.small}`.
    const stop = path.findIndex((_, at) => typeof valueAt(this.#tree, path.slice(0, at + 1)) === 'string');
    const head = stop < 0 ? path : path.slice(0, stop + 1);
    return valueAt(this.#resolve(valueAt(this.#tree, head), head), path.slice(head.length));
  }

  #spend(value: unknown, path: readonly string[]): void {
    this.#work += VALUE_WORK + (typeof value === 'string' ? value.length : 0);
    if (this.#work > MAX_WORK) this.#refuse(path, 'is part of a value that grows too large. Use fewer interpolations.');
  }

  #resolve(value: unknown, path: readonly string[]): unknown {
    this.#spend(value, path);
    if (Array.isArray(value)) return value.map((item, at) => this.#resolve(item, [...path, `${at}`]));
    if (isMapping(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#resolve(item, [...path, key])]));
    if (value === '???') this.#refuse(path, `has yet to be given. Add ${path.join('.')}=VALUE.`);
    return typeof value === 'string' ? this.#fill(value, path) : value;
  }

  #fill(text: string, path: readonly string[]): unknown {
    let [filled, rest] = ['', text];
    for (let start = rest.indexOf('${'); start >= 0; start = rest.indexOf('${')) {
      let slashes = 0;
      while (rest[start - slashes - 1] === '\\') slashes++;
      filled += rest.slice(0, start - Math.ceil(slashes / 2));
      const isEscaped = slashes % 2 === 1;
      const end = isEscaped
        ? start + 1
        : (closingBrace(rest, start) ?? this.#refuse(path, 'has a ${ that is never closed.'));
      const value = isEscaped ? '${' : this.#follow(rest.slice(start + 2, end).trim(), path);
      if (rest === text && start === 0 && end === text.length - 1) return value;
      const shown = typeof value === 'string' ? value : JSON.stringify(value);
      this.#spend(shown, path);
      filled += shown;
      rest = rest.slice(end + 1);
    }
    return filled + rest;
  }

  #follow(expression: string, path: readonly string[]): unknown {
    if (this.#depth >= MAX_DEPTH)
      this.#refuse(path, `refers to itself, or nests more than ${MAX_DEPTH} interpolations.`);
    this.#depth++;
    try {
      return this.#evaluate(expression, path);
    } finally {
      this.#depth--;
    }
  }

  #evaluate(expression: string, path: readonly string[]): unknown {
    const [, resolver, argument = expression] = /^([\w.]+)\s*:\s*(.*)$/s.exec(expression) ?? [];
    const value = (text: string): unknown => this.#resolve(parseValue(text.trim(), path.join('.')), path);
    const [, first = '', fallback] = /^([^,]*)(?:,(.*))?$/s.exec(argument) ?? [];
    const orElse = (found: unknown, lack: string): unknown =>
      found !== undefined ? found : fallback === undefined ? this.#refuse(path, lack) : value(fallback);
    switch (resolver) {
      case 'now':
        return formatTime(String(value(argument)), this.#now);
      case 'oc.decode': {
        const text = value(argument);
        return typeof text === 'string' ? parseValue(text, path.join('.')) : text;
      }
      case 'env':
      case 'oc.env': {
        const name = String(value(first));
        const found = process.env[name];
        if (found !== undefined) this.variables.set(name, found);
        return orElse(found, `needs the variable ${name}, which is not set. Export it; exgen reads no .env file.`);
      }
      case undefined:
      case 'hydra':
      case 'oc.select': {
        const key = `${resolver === 'hydra' ? 'hydra.' : ''}${this.#fill(first.trim(), path)}`;
        const dots = key.search(/[^.]|$/);
        const found = this.at([...(dots ? path.slice(0, -dots) : []), ...key.split(/[.[\]]/).filter(Boolean)]);
        if (resolver === 'oc.select' && fallback === undefined) return found ?? null;
        return orElse(found, `refers to ${key}, which is not in the config.`);
      }
      default:
        return this.#refuse(
          path,
          `uses the resolver ${resolver}. exgen has now, oc.env, oc.select, oc.decode and hydra.`,
        );
    }
  }
}

/** In local time. The library has no microseconds, `%f`. */
export function formatTime(format: string, time: Date): string {
  const padded = format.replace(/%./g, (code) => (code === '%f' ? '%L000' : code));
  return strftime(padded, time);
}

function closingBrace(text: string, start: number): number | undefined {
  for (let [at, depth] = [start, 0]; at < text.length; at++) {
    if (text[at] === '{') depth++;
    if (text[at] === '}' && --depth === 0) return at;
  }
  return undefined;
}
