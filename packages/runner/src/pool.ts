import type { PlannedAttempt } from '@exgen/protocol';
import type { Schedule } from './schedule.ts';

interface Pool {
  schedule: Schedule;
  size: number;
  mayStart(): boolean;
  hasRoom(system: string): boolean;
  /** Ends a wait for a retry. */
  interrupt: AbortSignal;
  /** Must not reject. */
  work(attempt: PlannedAttempt): Promise<void>;
  onChange(running: number): void;
}

/** Keeps up to `size` attempts going, until the schedule has none left or no more may start. */
export async function drain({ schedule, size, mayStart, hasRoom, interrupt, work, onChange }: Pool): Promise<void> {
  let running = 0;
  let wake = (): void => {};
  interrupt.addEventListener('abort', () => wake(), { once: true });
  for (;;) {
    const now = performance.now();
    while (running < size && mayStart()) {
      const attempt = schedule.take(now, hasRoom);
      if (!attempt) break;
      running++;
      void work(attempt).finally(() => {
        running--;
        wake();
      });
    }
    onChange(running);
    const dueAt = mayStart() ? schedule.nextDue(now) : undefined;
    if (running === 0 && dueAt === undefined) return;
    const timer = dueAt === undefined ? undefined : setTimeout(() => wake(), Math.ceil(dueAt - now));
    await new Promise<void>((resolve) => (wake = resolve));
    clearTimeout(timer);
    // Built-ins may never wait for anything, and signals and timers need a turn.
    await new Promise(setImmediate);
  }
}
