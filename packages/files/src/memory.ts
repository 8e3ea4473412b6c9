import { edenGC } from 'bun:jsc';

// Left alone, Bun lets garbage grow to twice the size of the live data, which for a large study is most of its memory.

const ITEMS_BETWEEN = 4096;
const SMALL_BYTES = 200 * 2 ** 20;
const GROWTH_BYTES = 256 * 2 ** 20;
const WORK_PER_COLLECTION = 12;

let collectAfter = 0;

/** The same items. Every few thousand, it collects the young garbage, which takes no longer the more is alive. */
export function* leanly<Item>(items: Iterable<Item>): Generator<Item, undefined> {
  let count = 0;
  for (const item of items) {
    if (++count % ITEMS_BETWEEN === 0) edenGC();
    yield item;
  }
}

/** As `leanly`, for items of which one may leave megabytes of garbage: it collects whenever the process has grown much. */
export function* sparingly<Item>(items: Iterable<Item>): Generator<Item, undefined> {
  let floor = process.memoryUsage.rss();
  for (const item of items) {
    yield item;
    if (process.memoryUsage.rss() < floor + GROWTH_BYTES) continue;
    Bun.gc(true);
    floor = process.memoryUsage.rss();
  }
}

/** For after a step that has let go of much. It leaves a small process alone. */
export function shedGarbage(): void {
  if (process.memoryUsage.rss() > SMALL_BYTES) Bun.gc(true);
}

/** For a loop that a library owns. However often it is called, collecting takes the same small share of the time. */
export function shedGarbageWhenDue(): void {
  const start = performance.now();
  if (start < collectAfter) return;
  shedGarbage();
  const end = performance.now();
  collectAfter = end + WORK_PER_COLLECTION * (end - start);
}
