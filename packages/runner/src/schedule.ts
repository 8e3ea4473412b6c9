import type { PlannedAttempt, TryRecord } from '@exgen/protocol';

/** So many infrastructure errors in a row, over more than one case, may be an outage. One case alone may be to blame. */
const OUTAGE_STREAK = 3;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [1000, 60_000];

export interface Failure {
  record: TryRecord;
  halt: boolean;
  /** How many retries the attempt has used up with this error, and whether it has one left. */
  errors: number;
  mayRetry: boolean;
  /** What the adapter knows: that the service is down, or that it turns down only this request. */
  outage?: boolean;
}

interface Lane {
  /** Next last. */
  fresh: { attempt: PlannedAttempt; order: number }[];
  retries: { attempt: PlannedAttempt; dueAt: number }[];
  room: number;
  /** The sources of the errors since the last result. */
  streak: string[];
  /** The errors after which no try has started and got a result. One that was under way shows nothing of the provider. */
  unanswered: (Failure & { attempt: PlannedAttempt; startsBefore: number })[];
  /** The attempts, and the sources, that have had an error which was answered. Their next error is their own. */
  blamed: Set<string>;
  isPaused: boolean;
}

/**
 * Decides which attempt starts next, and when a system is paused. After an error, other attempts go before the retry,
 * so that a short outage cannot use up all of one attempt's retries. After a streak, only a retry may start: if that
 * fails too, it is an outage.
 */
export class Schedule {
  readonly #lanes = new Map<string, Lane>();
  readonly #retried = new Set<string>();
  /** For each try under way, how many started before it. */
  readonly #running = new Map<string, number>();
  #starts = 0;
  /** The attempts whose retries were used up while nothing showed that their system was working. */
  readonly unblamed = new Set<string>();
  readonly #errorSource: (attempt: PlannedAttempt) => string;

  /** A streak is an outage only if its errors have more than one source. */
  constructor(
    attempts: readonly PlannedAttempt[],
    concurrencyFor: (system: string) => number,
    errorSource: (attempt: PlannedAttempt) => string,
  ) {
    this.#errorSource = errorSource;
    const bySystem = Map.groupBy(
      attempts.map((attempt, order) => ({ attempt, order })),
      ({ attempt }) => attempt.system,
    );
    for (const [system, fresh] of bySystem) {
      this.#lanes.set(system, {
        fresh: fresh.reverse(),
        retries: [],
        room: concurrencyFor(system),
        streak: [],
        unanswered: [],
        blamed: new Set(),
        isPaused: false,
      });
    }
  }

  take(now: number, hasRoom: (system: string) => boolean = () => true): PlannedAttempt | undefined {
    const offers = [...this.#lanes]
      .filter(([system, lane]) => !lane.isPaused && lane.room > 0 && hasRoom(system))
      .flatMap(([, lane]) => {
        const fresh = isSuspect(lane) ? undefined : lane.fresh.at(-1);
        const retry = lane.retries.find(({ dueAt }) => dueAt <= now);
        if (retry && (lane.streak.length === 0 || !fresh)) return { lane, attempt: retry.attempt, order: -1 };
        return fresh ? { lane, ...fresh } : [];
      });
    const [offer] = offers.sort((a, b) => a.order - b.order);
    if (!offer) return undefined;
    const { lane, attempt, order } = offer;
    lane.room--;
    this.#running.set(attempt.id, this.#starts++);
    if (order >= 0) lane.fresh.pop();
    else {
      lane.retries = lane.retries.filter((retry) => retry.attempt !== attempt);
      this.#retried.add(attempt.id);
    }
    return attempt;
  }

  /** When the next retry after `now` falls due. */
  nextDue(now: number): number | undefined {
    const times = [...this.#lanes.values()].flatMap((lane) =>
      lane.isPaused ? [] : lane.retries.map(({ dueAt }) => dueAt),
    );
    return times.filter((dueAt) => dueAt > now).sort((a, b) => a - b)[0];
  }

  /** The attempt's try ended in anything but an infrastructure error. */
  finish(attempt: PlannedAttempt): void {
    const lane = this.#lane(attempt);
    lane.room++;
    lane.streak = [];
    const start = this.#running.get(attempt.id) ?? 0;
    this.#running.delete(attempt.id);
    for (const error of lane.unanswered.filter(({ startsBefore }) => startsBefore <= start)) {
      lane.blamed.add(error.attempt.id).add(this.#errorSource(error.attempt));
      // With no retries, an attempt has no second error that could show more.
      if (error.errors === 1 && !error.outage) this.unblamed.delete(error.attempt.id);
    }
    lane.blamed.delete(this.#errorSource(attempt));
    lane.unanswered = lane.unanswered.filter(({ startsBefore }) => startsBefore > start);
  }

  /** Gives the tries to excuse when the system is paused, and otherwise none. */
  fail(attempt: PlannedAttempt, failure: Failure, now: number): TryRecord[] {
    const { halt, errors, mayRetry, outage } = failure;
    const lane = this.#lane(attempt);
    lane.room++;
    this.#running.delete(attempt.id);
    lane.streak.push(this.#errorSource(attempt));
    lane.unanswered.push({ ...failure, attempt, startsBefore: this.#starts });
    const isBlamed = lane.blamed.has(attempt.id) || lane.blamed.has(this.#errorSource(attempt));
    if (!mayRetry && (outage ?? !isBlamed)) this.unblamed.add(attempt.id);
    if (mayRetry)
      lane.retries.push({ attempt, dueAt: now + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (errors - 1)) });
    lane.isPaused ||= halt || (isSuspect(lane) && (this.#retried.has(attempt.id) || lane.retries.length === 0));
    return lane.isPaused ? lane.unanswered.splice(0).map((each) => each.record) : [];
  }

  #lane({ system }: PlannedAttempt): Lane {
    return this.#lanes.get(system) as Lane;
  }
}

function isSuspect({ streak }: Lane): boolean {
  return streak.length >= OUTAGE_STREAK && streak.some((source) => source !== streak[0]);
}
