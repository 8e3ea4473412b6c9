import * as fc from 'fast-check';

const ODD = [null, '', 0, -1, 1.5, 1e300, true, [], [null], {}, { toString: 1 }, 'constructor', '\ud83d'];

/** A sound JSON value with one part replaced or left out. Wholly random JSON would never get past a parser's first check. */
export function damaged(sound: unknown, more: unknown[] = []): fc.Arbitrary<unknown> {
  const replacement = fc.oneof(fc.constantFrom(undefined, ...ODD, ...more), fc.jsonValue({ maxDepth: 2 }));
  return fc.tuple(fc.constantFrom(...pathsIn(sound)), replacement).map(([path, value]) => {
    const copy = structuredClone(sound);
    path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
    return JSON.parse(JSON.stringify(copy));
  });
}

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])]);
}
