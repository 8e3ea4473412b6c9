/** In characters of input. Pages are built case by case, so a text comes again soon or hardly ever. */
const CAPACITY = 2_000_000;

/** Caches the results for the most recently used texts. */
export function memoize<Inputs extends string[], Result>(
  work: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  const results = new Map<string, Result>();
  let size = 0;
  return (...inputs) => {
    const key = inputs.join('\0');
    const result = results.has(key) ? (results.get(key) as Result) : work(...inputs);
    if (!results.delete(key)) size += key.length;
    results.set(key, result);
    for (const oldest of results.keys()) {
      if (size <= CAPACITY) break;
      results.delete(oldest);
      size -= oldest.length;
    }
    return result;
  };
}
