import { setTimeout as sleep } from 'node:timers/promises';
import { durationMs, type TraceObservation, type TracesConfig } from '@exgen/protocol';
import { ExportFile } from './export-file.ts';
import { observeTry, type TraceQuery } from './observe.ts';
import type { SpanSink } from './receiver.ts';
import type { RawSpan } from './span.ts';
import { SpanStore } from './store.ts';

const POLL_MS = 200;
/** A trace that lacks nothing is taken once it has not grown for this long. */
const QUIET_MS = 1000;

/** `file` is absolute. */
type IntakeOptions = TracesConfig & { warn(message: string): void };

/** Takes in the spans of systems, for as long as a stage runs. */
export interface Intake extends AsyncDisposable {
  /** Of the receiver, if there is one. */
  endpoint: string | undefined;
  add(span: RawSpan): void;
  /** What a try's trace shows, once it has settled or the wait is over. Undefined when `signal` ends the wait. */
  observe(
    query: TraceQuery,
    expectsMore: (observation: TraceObservation) => boolean,
    signal: AbortSignal,
  ): Promise<TraceObservation | undefined>;
}

export async function openIntake({ listen, file, wait, warn }: IntakeOptions): Promise<Intake> {
  const store = new SpanStore();
  const warned = new Set<string>();
  const sink: SpanSink = {
    add: (span) => store.add(span),
    lose(why) {
      store.noteLoss();
      if (!warned.has(why)) warn(why);
      warned.add(why);
    },
  };
  const receives = listen !== undefined || file === undefined;
  const receiver = receives ? (await import('./receiver.ts')).startReceiver(String(listen ?? 0), sink) : undefined;
  // What was sent before it listened is gone. A file keeps it.
  if (receiver) store.noteLoss();
  const exportFile = file === undefined ? undefined : new ExportFile(file, sink);
  await exportFile?.catchUp();
  return {
    endpoint: receiver?.endpoint,
    add: sink.add,
    async observe(query, expectsMore, signal) {
      const startedAt = Date.now();
      const deadline = performance.now() + durationMs(wait);
      while (!signal.aborted) {
        // Before the look, so that the last one sees all that came in time.
        const left = deadline - performance.now();
        await exportFile?.catchUp();
        const { observation, changedAt } = observeTry(store, query);
        const isQuiet = Date.now() - changedAt >= QUIET_MS;
        if (isQuiet && !expectsMore(observation)) return observation;
        const isGrowing = !isQuiet && changedAt > startedAt;
        if (left <= 0) return isGrowing ? { ...observation, gap: observation.gap ?? 'unfinished' } : observation;
        await sleep(Math.min(POLL_MS, left));
      }
      return undefined;
    },
    [Symbol.asyncDispose]: async () => receiver?.stop(),
  };
}
