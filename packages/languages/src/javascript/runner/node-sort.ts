type Compare = (a: unknown, b: unknown) => number;

/** V8 sorts a shorter array without merging. */
const SHORTEST_MERGED = 64;

/** Makes Bun sort as Node does where a comparator is faulty. Bun takes `false` for "less", so `a > b` would work. */
export function sortAsNode({ Array: { prototype } }: typeof globalThis): void {
  for (const name of ['sort', 'toSorted'] as const)
    prototype[name] = new Proxy(prototype[name], {
      apply(sort, items, [given]) {
        if (typeof given !== 'function') return sort.call(items, given);
        const compare: Compare = (a, b) => +given(a, b);
        if (!Array.isArray(items) || items.length < 2 || items.length >= SHORTEST_MERGED || items.includes(undefined))
          return sort.call(items, compare);
        return Object.assign(name === 'sort' ? items : sort.call(items, () => 0), sortShort([...items], compare));
      },
    });
}

/** TimSort's first step: take the run that the array starts with, and add the rest by binary insertion. */
function sortShort(items: unknown[], compare: Compare): unknown[] {
  const falls = (at: number): boolean => compare(items[at], items[at - 1]) < 0;
  const isFalling = falls(1);
  let end = 2;
  while (end < items.length && falls(end) === isFalling) end++;
  const sorted = isFalling ? items.slice(0, end).reverse() : items.slice(0, end);
  for (const item of items.slice(end)) {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(item, sorted[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    sorted.splice(low, 0, item);
  }
  return sorted;
}
