import { setTimeout as sleep } from 'node:timers/promises';

const throttles = new Map<string, Throttle>();

/** Spaces the requests to one model, whichever try or check makes them. Times are of `performance.now()`. */
export class Throttle {
  #opensAt = 0;

  static forModel(url: string, model: string): Throttle {
    return throttles.getOrInsertComputed(JSON.stringify([url, model]), () => new Throttle());
  }

  /** Waits for a turn, not before `earliest`. False, at once, when that would come after `latest` or `signal` aborts. */
  async acquire(gapMs: number, earliest: number, latest: number, signal: AbortSignal): Promise<boolean> {
    // No turn is booked ahead: after a stall or a delay, booked turns would all fall due together.
    for (;;) {
      const now = performance.now();
      const due = Math.max(now, earliest, this.#opensAt);
      if (signal.aborted || due >= latest) return false;
      if (due === now) {
        this.#opensAt = now + gapMs;
        return true;
      }
      await sleep(Math.ceil(due - now), undefined, { signal }).catch(() => {});
    }
  }

  delay(ms: number): void {
    this.#opensAt = Math.max(this.#opensAt, performance.now() + ms);
  }
}
