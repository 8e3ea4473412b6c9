// A graph is often a map from each node to its neighbours, which must be nodes too.
import { allTerms, mapLeaves, type Term } from '@exgen/languages';
import type { Random } from './random.ts';
import { compareTerms } from './vary.ts';

/** Whether all that the values of a map name are keys of it. */
export function isClosed(map: Term): boolean {
  return map.kind === 'map' && map.entries.every(([, value]) => leavesOf(value).every((leaf) => hasKey(map, leaf)));
}

/** The map with some key in the place of each neighbour that is none. */
export function closed(map: Term, random: Random): Term {
  if (map.kind !== 'map') return map;
  const toNode = (leaf: Term): Term =>
    leavesOf(leaf).length === 0 || hasKey(map, leaf) ? leaf : (random.pick(map.entries)?.[0] ?? leaf);
  return { ...map, entries: map.entries.map(([key, value]) => [key, mapLeaves(value, toNode)]) };
}

export function hasKey(map: Term, key: Term): boolean {
  return map.kind === 'map' && map.entries.some(([own]) => own.kind === key.kind && compareTerms(own, key) === 0);
}

export function leavesOf(term: Term): Term[] {
  return allTerms(term).filter(({ kind }) => kind === 'number' || kind === 'text');
}
