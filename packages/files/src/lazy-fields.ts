const LONG = 2048;

/**
 * A copy of a JSON record that keeps only its short fields in memory. For each other field, `store` gives what fetches it
 * when it is read.
 */
export function withLazyFields<T extends object>(record: T, store: (key: string, value: unknown) => () => unknown): T {
  const copy = {};
  for (const [key, value] of Object.entries(record)) {
    const isLong = jsonLength(value) >= LONG;
    Object.defineProperty(copy, key, { enumerable: true, ...(isLong ? { get: store(key, value) } : { value }) });
  }
  return copy as T;
}

/** Roughly, and without making a copy. */
export function jsonLength(value: unknown): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 4;
  return Object.values(value).reduce((sum: number, item) => sum + jsonLength(item), 2);
}
