import { setTimeout as sleep } from 'node:timers/promises';

const gates = new Map<string, Gate>();

/** Spaces the requests to one model, whichever try or check makes them. Times are of `performance.now()`. */
export class Gate {
  #opensAt = 0;

  static of(url: string, model: string): Gate {
    const name = JSON.stringify([url, model]);
    if (!gates.has(name)) gates.set(name, new Gate());
    return gates.get(name) as Gate;
  }

  /** Waits for a turn, not before `earliest`. False, at once, when that would come after `latest` or `signal` aborts. */
  async pass(gapMs: number, earliest: number, latest: number, signal: AbortSignal): Promise<boolean> {
    // No turn is booked ahead: after a stall or a hold, booked turns would all fall due together.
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

  hold(ms: number): void {
    this.#opensAt = Math.max(this.#opensAt, performance.now() + ms);
  }
}
