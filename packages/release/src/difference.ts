// Math libraries differ in their last digits from one machine to the next.
const TOLERANCE = 1e-9;

/** The path at which two JSON values first differ. */
export function firstDifference(a: unknown, b: unknown): PropertyKey[] | undefined {
  if (a === b) return undefined;
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= TOLERANCE ? undefined : [];
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return [];
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const below = firstDifference(Reflect.get(a, key), Reflect.get(b, key));
    if (below) return [Array.isArray(a) ? Number(key) : key, ...below];
  }
  return undefined;
}
