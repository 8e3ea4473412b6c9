import { digestJson, type Grant, type Reporter, VERSION } from '@exgen/protocol';
import { Demand } from './demand.ts';
import { dismiss, follow, type JobEnd } from './follow.ts';
import { Link } from './link.ts';

const DEFAULT_LEASE_MS = 30_000;

/** What a worker must be able to do. It judges `terms`; `title` names them for people, as in "the system mine". */
export interface Need {
  title: string;
  terms: unknown;
}

/** The side of the queue that has work to give. Whoever uses it records each grant before it calls `run`. */
export class Coordinator implements AsyncDisposable {
  readonly #link: Link;
  readonly #leaseMs: number;
  readonly #reporter: Reporter;
  readonly #demands = new Map<string, Demand>();
  readonly #dismissals = new Set<Promise<void>>();
  #running = 0;

  static async open(url: string, reporter: Reporter, leaseMs = DEFAULT_LEASE_MS): Promise<Coordinator> {
    return new Coordinator(await Link.open(url, reporter), reporter, leaseMs);
  }

  private constructor(link: Link, reporter: Reporter, leaseMs: number) {
    this.#link = link;
    this.#reporter = reporter;
    this.#leaseMs = leaseMs;
  }

  /** Waits until a fit worker has room for one job. Undefined when `signal` aborts first. */
  async reserve(need: Need, signal: AbortSignal): Promise<Grant | undefined> {
    const [key, lease_ms] = [digestJson(need), this.#leaseMs];
    const demand =
      this.#demands.get(key) ??
      new Demand(this.#link, { ...need, exgen: VERSION, lease_ms }, this.#reporter, (claim) =>
        this.release({ ...claim, lease_ms }),
      );
    this.#demands.set(key, demand);
    const claim = await demand.next(signal);
    return claim && { ...claim, lease_ms };
  }

  /** However often, and by whichever coordinator, it is called with one grant, the job starts at most once. */
  async run(grant: Grant, job: unknown, cancel: AbortSignal): Promise<JobEnd> {
    this.#reporter.running(++this.#running);
    const end = await follow(this.#link, grant, job, cancel);
    this.#reporter.running(--this.#running);
    return end;
  }

  /** For a grant that is not used, or whose job's end is recorded. Until then the result is kept. */
  release(grant: Grant): void {
    const dismissal = dismiss(this.#link, grant).finally(() => this.#dismissals.delete(dismissal));
    this.#dismissals.add(dismissal);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#demands.values().map((demand) => demand[Symbol.asyncDispose]()));
    await Promise.all(this.#dismissals);
    this.#link[Symbol.dispose]();
  }
}
