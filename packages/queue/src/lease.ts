import { GRACE_MS, guardFor } from '@exgen/process';

/** The time for which a worker may go on without being heard. Once it has lapsed, nothing renews it. */
export class Lease implements Disposable {
  readonly #ms: number;
  readonly #lapsed = new AbortController();
  #since = clocks();
  #timer: Timer | undefined;
  #tag: string | undefined;

  constructor(ms: number) {
    this.#ms = ms;
    this.#arm();
  }

  get signal(): AbortSignal {
    return this.#lapsed.signal;
  }

  /** By the clocks, since a timer fires late in a process that was held up. */
  hasLapsed(): boolean {
    if (this.#leftMs() <= 0) this.#lapsed.abort();
    return this.signal.aborted;
  }

  /** The new term counts from before `beat`, so it ends before the one that the coordinator counts. */
  async renew(beat: () => Promise<boolean>): Promise<void> {
    const since = clocks();
    if (!(await beat()) || this.hasLapsed()) return;
    this.#since = since;
    this.#arm();
  }

  /** Has the processes with this tag killed at the lapse, even if this process is frozen then. */
  bind(tag: string): void {
    this.#tag = tag;
    this.#arm();
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#tag = undefined;
  }

  #arm(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lapsed.abort(), Math.max(0, this.#leftMs()));
    if (this.#tag) guardFor(this.#tag, this.#leftMs() + GRACE_MS);
  }

  #leftMs(): number {
    const now = clocks();
    return this.#ms - Math.max(now.steady - this.#since.steady, now.wall - this.#since.wall);
  }
}

/** The steady clock stands still while the machine is suspended, and the wall clock may be set back. */
function clocks(): { steady: number; wall: number } {
  return { steady: performance.now(), wall: Date.now() };
}
