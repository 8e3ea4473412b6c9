const TICK_MS = 500;
/** A longer gap between two ticks means that exgen did not run, as after Ctrl-Z. */
const STALL_MS = 3000;

export interface Stopwatch {
  /** The time taken, or null if exgen did not watch all of it. */
  stop(): number | null;
}

/** Calls `onLimit` after `limitMs` of the time in which exgen was running. */
export function startStopwatch(limitMs: number | undefined, onLimit: () => void): Stopwatch {
  const started = performance.now();
  let [tickedAt, stalledMs] = [started, 0];
  let timer: Timer | undefined;
  const watched = (): number => {
    const gap = performance.now() - tickedAt;
    tickedAt += gap;
    if (gap > STALL_MS) stalledMs += gap;
    return tickedAt - started - stalledMs;
  };
  const tick = (): void => {
    const left = (limitMs ?? Number.POSITIVE_INFINITY) - watched();
    if (left <= 0) onLimit();
    else timer = setTimeout(tick, Math.min(Math.ceil(left), TICK_MS));
  };
  timer = setTimeout(tick, Math.min(limitMs ?? TICK_MS, TICK_MS));
  return {
    stop() {
      clearTimeout(timer);
      const ms = Math.round(watched());
      return stalledMs > 0 ? null : ms;
    },
  };
}
