import { isMapping } from '@exgen/files';
import type { Value } from '@exgen/languages';
import type { Expected } from './proposal.ts';

/** Relative. Right programs may round differently along the way. */
const TOLERANCE = 1e-6;

export function showExpected(expected: Expected): string {
  if ('throws' in expected) return `throws ${expected.throws}${expected.message ? `: ${expected.message}` : ''}`;
  return 'prints' in expected
    ? `prints ${JSON.stringify(expected.prints)}`
    : `gives ${JSON.stringify(expected.returns)}`;
}

/** Whether a program's value is what the JSON says, which has no words for sets, tuples or objects. */
export function isValue(json: unknown, value: Value, numbersAreBooleans: boolean): boolean {
  const same = (each: unknown, other: Value | undefined): boolean =>
    !!other && isValue(each, other, numbersAreBooleans);
  const sameItems = (items: Value[]): boolean =>
    Array.isArray(json) && json.length === items.length && json.every((each, at) => same(each, items[at]));
  const sameEntries = (entries: [Value, Value][]): boolean =>
    isMapping(json) &&
    Object.keys(json).length === entries.length &&
    entries.every(([key, item]) => 'text' in key && Object.hasOwn(json, key.text) && same(json[key.text], item));
  switch (value.kind) {
    case 'none':
      return json === null;
    case 'bool':
      return json === value.value || (numbersAreBooleans && json === Number(value.value));
    case 'text':
      return json === value.text;
    case 'number':
      if (typeof json === 'boolean') return numbersAreBooleans && json === (Number(value.text) !== 0);
      return typeof json === 'number'
        ? isNear(json, Number(value.text))
        : json === value.text && !/^-?[\d.]+$/.test(json);
    case 'list':
      return sameItems(value.items);
    case 'set':
      return (
        Array.isArray(json) &&
        json.length === value.items.length &&
        value.items.every((item) => json.some((each) => same(each, item)))
      );
    case 'map':
      return sameEntries(value.entries);
    case 'object':
      return (
        value.texts.some((text) => text === json) ||
        sameEntries(value.fields) ||
        (!!value.items && sameItems(value.items))
      );
  }
}

function isNear(a: number, b: number): boolean {
  if (Number.isInteger(a) && Number.isInteger(b)) return a === b;
  return Math.abs(a - b) <= Math.max(1e-9, TOLERANCE * Math.min(1000, Math.abs(a)));
}
