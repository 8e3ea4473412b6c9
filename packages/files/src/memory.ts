import { edenGC } from 'bun:jsc';

// Left alone, Bun lets garbage grow to twice the size of the live data, which for a large study is most of its memory.

const ITEMS_BETWEEN = 4096;
const SMALL_BYTES = 200 * 2 ** 20;

/** The same items. Every few thousand, it collects the young garbage, which takes no longer the more is alive. */
export function* leanly<Item>(items: Iterable<Item>): Generator<Item, undefined> {
  let count = 0;
  for (const item of items) {
    if (++count % ITEMS_BETWEEN === 0) edenGC();
    yield item;
  }
}

/** For after a step that has let go of much. It leaves a small process alone. */
export function shedGarbage(): void {
  if (process.memoryUsage.rss() > SMALL_BYTES) Bun.gc(true);
}
