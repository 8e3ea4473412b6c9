import { isMapping } from '@exgen/files';

export type Mapping = Record<string, unknown>;

/** Mappings are merged key by key, and anything else is replaced. `???`, a value to be given, replaces nothing. */
export function merge(base: Mapping, over: Mapping): Mapping {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const before = merged.get(key);
    if (value === '???' && before !== undefined) continue;
    merged.set(key, isMapping(before) && isMapping(value) ? merge(before, value) : value);
  }
  return Object.fromEntries(merged);
}

export function nest(place: readonly string[], value: unknown): Mapping {
  return place.reduceRight((inner, key) => ({ [key]: inner }), value) as Mapping;
}
