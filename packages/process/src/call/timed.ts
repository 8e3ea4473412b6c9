import type { ProcessEnding } from '../run-process.ts';

const TICK_MS = 500;
/** A longer gap between two ticks means that exgen did not run, as after Ctrl-Z. */
const SUSPENDED_MS = 3000;

export type CallEnding = ProcessEnding | { kind: 'threw'; message: string } | { kind: 'timed-out'; limitMs: number };

/** `wallTimeMs` is null if exgen was suspended meanwhile. */
type Timed<Result> = Result & { wallTimeMs: number | null };

/**
 * Stops `call` after `limitMs` of the time in which exgen was running. It must end as `cancelled` once its signal has
 * aborted, and may stop the clock before it cleans up.
 */
export function timed<Result extends { ending: CallEnding }>(
  limitMs: number | undefined,
  call: (signal: AbortSignal, stopClock: () => void) => Promise<Result>,
): (cancel: AbortSignal) => Promise<Timed<Result>> {
  return async (cancel) => {
    const [deadline, started] = [new AbortController(), performance.now()];
    const signal = AbortSignal.any([cancel, deadline.signal]);
    // As from AbortSignal.timeout, so that a built-in can tell its deadline from a cancel.
    const stopClock = startClock(limitMs, () =>
      deadline.abort(new DOMException('The time limit was reached.', 'TimeoutError')),
    );
    const result = await call(signal, stopClock).finally(stopClock);
    const [{ ending }, wallTimeMs] = [result, stopClock()];
    if (limitMs === undefined) return { ...result, wallTimeMs };
    // While exgen is suspended, the guardian enforces the limit.
    const wasKilled =
      ending.kind === 'signalled' &&
      ending.signal === 'SIGKILL' &&
      (wallTimeMs ?? performance.now() - started) > limitMs;
    const isLate = wasKilled || (ending.kind === 'cancelled' && signal.reason === deadline.signal.reason);
    return { ...result, wallTimeMs, ending: isLate ? { kind: 'timed-out', limitMs } : ending };
  };
}

/** Returns the function that stops it, and gives the time taken. */
function startClock(limitMs: number | undefined, onLimit: () => void): () => number | null {
  const started = performance.now();
  let [tickedAt, suspendedMs] = [started, 0];
  let takenMs: number | undefined;
  const elapsed = (): number => {
    const gap = performance.now() - tickedAt;
    tickedAt += gap;
    if (gap > SUSPENDED_MS) suspendedMs += gap;
    return tickedAt - started - suspendedMs;
  };
  const tick = (): void => {
    const left = (limitMs ?? Number.POSITIVE_INFINITY) - elapsed();
    if (left <= 0) onLimit();
    else timer = setTimeout(tick, Math.min(Math.ceil(left), TICK_MS));
  };
  let timer = setTimeout(tick, Math.min(limitMs ?? TICK_MS, TICK_MS));
  return () => {
    clearTimeout(timer);
    takenMs ??= Math.round(elapsed());
    return suspendedMs > 0 ? null : takenMs;
  };
}
