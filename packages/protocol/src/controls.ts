/** The user's two ways to stop a stage: `drain` starts nothing new, `cancel` also ends what runs. */
export interface Stop {
  drain: AbortSignal;
  cancel: AbortSignal;
}

/** What a stage tells whoever shows its progress. */
export interface Reporter {
  begin(stage: string, done: number, total: number): void;
  /** `finished` is false when the item will be worked on again. */
  item(name: string, result: string, finished: boolean): void;
  running(amount: number): void;
  warn(message: string): void;
  /** What is worth knowing, and no cause for concern. */
  say?(message: string): void;
  end(): void;
}

/** How a caller stops a long piece of work, and watches it. */
export interface Controls {
  stop: Stop;
  reporter: Reporter;
}

/**
 * Works on the items in order, `concurrency` at a time, and reports progress from `done` on. After a stop or an error it
 * starts no further item. The first error is thrown when the running ones have ended.
 */
export async function workThrough<Item>(
  items: readonly Item[],
  { stage, concurrency, done = 0 }: { stage: string; concurrency: number; done?: number },
  { stop, reporter }: Controls,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const failure = new AbortController();
  // Unlike a limiter's queue, a shared iterator keeps no promise for an item that has not begun.
  const pending = items.values();
  let running = 0;
  const lane = async (): Promise<void> => {
    for (const item of pending) {
      if (stop.drain.aborted || failure.signal.aborted) return;
      reporter.running(++running);
      await work(item).catch((error) => failure.abort(error));
      reporter.running(--running);
    }
  };
  reporter.begin(stage, done, done + items.length);
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, lane));
  reporter.end();
  failure.signal.throwIfAborted();
}
