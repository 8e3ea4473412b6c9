// The time of a run, counted as the supervisor counts it: CPU time plus time asleep. Ending an overdue run here spares
// the server, which the supervisor would kill.
import { Script } from 'node:vm';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

const TICK_MS = 20;
const { setInterval, clearInterval } = globalThis;
const cpuUsage = process.cpuUsage.bind(process);
const wallMs = performance.now.bind(performance);

/** The CPU time at which the watchdog is to interrupt, or 0 while nothing can be interrupted. */
const deadline = isMainThread ? new Int32Array(new SharedArrayBuffer(4)) : (workerData as Int32Array);
const CALL = Symbol.for('exgen.call');
const caller = new Script(`globalThis[Symbol.for('exgen.call')]()`);

export function cpuMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

export class Clock {
  isOverdue = false;
  readonly #limitMs: number;
  readonly #alarms = new Set<{ atMs: number; ring(): void }>();
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS);
  readonly #startCpuMs = cpuMs();
  #idleMs = 0;
  #last = { wall: wallMs(), cpu: this.#startCpuMs };

  /** `isWaitingForOthers`: another process may be at work, so that sleep says nothing of time. */
  constructor(
    limitMs: number,
    private readonly isWaitingForOthers: () => boolean,
  ) {
    this.#limitMs = limitMs;
  }

  /** As `setTimeout`, but a busy machine does not bring it nearer. All ring when the run is overdue. */
  setAlarm(ring: () => void, ms: number): object {
    const alarm = { atMs: this.nowMs() + ms, ring };
    this.#alarms.add(alarm);
    return alarm;
  }

  clearAlarm(alarm: never): boolean {
    return this.#alarms.delete(alarm);
  }

  /** Ends an endless loop in `work`, though not one that follows an `await`. */
  interruptible<T>(work: () => T): T | undefined {
    if (this.isOverdue) return undefined;
    Object.assign(globalThis, { [CALL]: work });
    Atomics.store(deadline, 0, Math.min(2 ** 31 - 1, this.#startCpuMs + this.#limitMs - this.#idleMs));
    try {
      return caller.runInThisContext({ breakOnSigint: true, displayErrors: false });
    } catch (error) {
      this.isOverdue = Object(error).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED';
      throw error;
    } finally {
      Atomics.store(deadline, 0, 0);
    }
  }

  stop(): void {
    clearInterval(this.#ticker);
  }

  nowMs(): number {
    return cpuMs() - this.#startCpuMs + this.#idleMs;
  }

  #tick(): void {
    const now = { wall: wallMs(), cpu: cpuMs() };
    const asleep = now.wall - this.#last.wall - (now.cpu - this.#last.cpu);
    // A late tick shows a busy machine.
    if (!this.isWaitingForOthers()) this.#idleMs += Math.max(0, Math.min(asleep, TICK_MS));
    this.#last = now;
    this.isOverdue ||= this.nowMs() > this.#limitMs;
    for (const alarm of this.#alarms)
      if ((this.isOverdue || this.nowMs() >= alarm.atMs) && this.#alarms.delete(alarm)) alarm.ring();
  }
}

/** The thread runs the server's own file, which then calls `watch`. */
export function startWatchdog(): void {
  new Worker(process.argv[1] ?? '', { workerData: deadline }).unref();
}

export function watch(): void {
  setInterval(() => {
    const atMs = Atomics.load(deadline, 0);
    if (atMs > 0 && cpuMs() > atMs && Atomics.compareExchange(deadline, 0, atMs, 0) === atMs)
      process.kill(process.pid, 'SIGINT');
  }, 2 * TICK_MS);
}
