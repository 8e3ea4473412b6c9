// Turns values into the terms of the search for witnesses, and terms into values. It runs on Bun and on Node, where a
// value may come from another realm, so it never asks `instanceof`.
import type { Outcome, Term } from '../../core/replay/terms.ts';

export const OPAQUE: Term = { kind: 'opaque' };
const [MOST_TERMS, LONGEST_TEXT, DEEPEST] = [400, 2000, 16];
const TOO_LARGE = Symbol('too large');
const { getPrototypeOf, getOwnPropertyDescriptors } = Object;

/** `describeOwn` gives the term for an object of the program, and nothing for any other. */
export function toTerm(whole: unknown, describeOwn: (value: object) => Term | undefined): Term {
  let room = MOST_TERMS;
  function convert(value: unknown, depth: number): Term {
    if (--room < 0 || depth > DEEPEST) throw TOO_LARGE;
    if (typeof value !== 'object' || value === null) return toScalar(value);
    const own = describeOwn(value);
    if (own) return own;
    const inner = (item: unknown): Term => convert(item, depth + 1);
    const pair = ([key, item]: [unknown, unknown]): [Term, Term] => [inner(key), inner(item)];
    if (Array.isArray(value)) {
      const items: Term[] = [];
      for (let at = 0; at < value.length; at++) items.push(inner(value[at]));
      return { kind: 'list', items, type: 'Array' };
    }
    const tag = tagOf(value);
    if (tag === 'Map') return { kind: 'map', entries: Array.from(value as Map<unknown, unknown>, pair), type: tag };
    if (tag === 'Set') return { kind: 'set', items: Array.from(value as Set<unknown>, inner).sort(byJson), type: tag };
    if (tag === 'Date') return { kind: 'constant', code: `new Date(${quotedTime(value as Date)})` };
    return isPlain(value) ? { kind: 'map', entries: Object.entries(value).map(pair), type: 'Object' } : OPAQUE;
  }
  try {
    return convert(whole, 0);
  } catch {
    // Or a getter has thrown.
    return OPAQUE;
  }
}

function toScalar(value: unknown): Term {
  switch (typeof value) {
    case 'undefined':
      return { kind: 'none', type: 'undefined' };
    case 'boolean':
      return { kind: 'bool', value };
    case 'number':
      if (!Number.isFinite(value)) return { kind: 'constant', code: `${value}` };
      // The sum makes 0 of -0.
      return Number.isInteger(value) ? { kind: 'number', value: value + 0 } : { kind: 'number', value, isFloat: true };
    case 'bigint':
      return `${value}`.length <= LONGEST_TEXT ? { kind: 'constant', code: `${value}n` } : OPAQUE;
    case 'string':
      return value.length <= LONGEST_TEXT ? { kind: 'text', value } : OPAQUE;
    default:
      return value === null ? { kind: 'none' } : OPAQUE;
  }
}

function quotedTime(date: Date): string {
  return Number.isNaN(date.getTime()) ? 'NaN' : `"${date.toISOString()}"`;
}

function byJson(a: Term, b: Term): number {
  return JSON.stringify(a) < JSON.stringify(b) ? -1 : 1;
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function isPlain(value: object): boolean {
  const prototype = getPrototypeOf(value);
  return (!prototype || !getPrototypeOf(prototype)) && tagOf(value) === 'Object';
}

/** A plain object that is used through its functions, as one that a factory returns. */
export function hasMethods(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || !isPlain(value)) return false;
  return Object.values(getOwnPropertyDescriptors(value)).some((each) => each.get || typeof each.value === 'function');
}

/** `classes` names the classes and functions that the program declares. */
export function isOwnPrototype(prototype: object | null, classes: readonly string[]): prototype is object {
  if (!prototype || prototype === Array.prototype || !getPrototypeOf(prototype)) return false;
  // As after `Stack.prototype = { … }`.
  if (!Object.hasOwn(prototype, 'constructor')) return hasMethods(prototype);
  const type = prototype.constructor;
  return classes.includes(type?.name) && !Function.prototype.toString.call(type).includes('[native code]');
}

export function toValue(term: Term, objects: readonly unknown[]): unknown {
  switch (term.kind) {
    case 'none':
      return term.type === 'undefined' ? undefined : null;
    case 'map': {
      const entries = term.entries.map(([key, item]) => [toValue(key, objects), toValue(item, objects)] as const);
      return term.type === 'Map' ? new Map(entries) : Object.fromEntries(entries);
    }
    case 'constant':
      return new Function(`return ${term.code}`)();
    case 'object':
      return objects[term.id];
    case 'opaque':
      return undefined;
    case 'list':
    case 'tuple':
      return term.items.map((item) => toValue(item, objects));
    case 'set':
      return new Set(term.items.map((item) => toValue(item, objects)));
    default:
      return term.value;
  }
}

/** Gives the function that describes an error. Each `throw` of the program assigns its value to `$exgenRaised`. */
export function watchErrors(): (error: unknown) => NonNullable<Outcome['error']> {
  const raised = new WeakSet<object>();
  Object.defineProperty(globalThis, '$exgenRaised', {
    configurable: true,
    set: (error) => Object(error) === error && raised.add(error),
  });
  return (error) => {
    // The engine throws only objects.
    if (Object(error) !== error) return { types: [`a ${typeof error}`], isRaised: true };
    const types: string[] = [];
    for (let type = getPrototypeOf(error); type && getPrototypeOf(type); type = getPrototypeOf(type))
      types.push(`${type.constructor?.name}`);
    return { types: types.length > 0 ? types : ['an object'], isRaised: raised.has(error as object) };
  };
}
