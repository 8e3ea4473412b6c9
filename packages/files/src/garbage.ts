const MOST_BYTES = 12 * 2 ** 20;
let handled = 0;

/**
 * Call it with the size of each record that is read. Left alone, the engine lets the copies of large strings pile up to
 * many hundred megabytes before it collects them.
 */
export function collectGarbageAfter(bytes: number): void {
  handled += bytes;
  if (handled < MOST_BYTES) return;
  handled = 0;
  Bun.gc(true);
}
