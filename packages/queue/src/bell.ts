/** Wakes a loop before its time. A ring only saves waiting: whatever it announces is also found by looking. */
export class Bell {
  #rings = 0;
  readonly #sleepers = new Set<() => void>();

  readonly ring = (): void => {
    this.#rings++;
    for (const wake of this.#sleepers) wake();
  };

  /** Yields at once, and then after each ring or `ms` without one, until `signal` aborts. */
  async *ticks(ms: number, signal: AbortSignal): AsyncGenerator<void> {
    while (!signal.aborted) {
      const rings = this.#rings;
      yield;
      if (rings !== this.#rings || signal.aborted) continue;
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = (): void => resolve();
      const timer = setTimeout(wake, ms);
      this.#sleepers.add(wake);
      signal.addEventListener('abort', wake);
      await promise;
      signal.removeEventListener('abort', wake);
      this.#sleepers.delete(wake);
      clearTimeout(timer);
    }
  }
}

/** A signal that aborts `ms` after `signal` does, when it also calls `onAbort`. */
export function afterAbort(
  signal: AbortSignal,
  ms: number,
  onAbort = (): void => {},
): { signal: AbortSignal } & Disposable {
  const later = new AbortController();
  let timer: Timer | undefined;
  const start = (): void => {
    timer = setTimeout(() => later.abort(), ms);
    onAbort();
  };
  if (signal.aborted) start();
  signal.addEventListener('abort', start);
  return {
    signal: later.signal,
    [Symbol.dispose]() {
      signal.removeEventListener('abort', start);
      clearTimeout(timer);
    },
  };
}
