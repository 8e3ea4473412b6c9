import { expectsMoreSpans, latestReport, reconcile } from '@exgen/analysis';
import type { TraceObservation, TryRecord } from '@exgen/protocol';
import type { RunContext } from './context.ts';

/** Waits for the last try's trace, and records what it shows. If the user cuts the wait short, `resume` takes it up. */
export async function observeTrace(context: RunContext, tries: readonly TryRecord[]): Promise<void> {
  const { ledger, intake, mask, stop, trace } = context;
  const [first, last] = [tries[0], tries.at(-1)] as [TryRecord, TryRecord];
  const report = latestReport(last);
  const attributes = report.telemetry?.attributes;
  // A job that is found by its id may have been started by an earlier try.
  const since = Date.parse((attributes ? first : last).started_at);
  const query = { traceparents: last.trace?.parents ?? [], attributes, since };
  const expectsMore = (soFar: TraceObservation): boolean => expectsMoreSpans(reconcile(report, soFar));
  const observation = await intake?.observe(query, expectsMore, stop.cancel);
  if (!observation) return;
  for (const names of Object.values(observation.names)) if (names) names.seen = mask.value(names.seen);
  ledger.addObservation(last, observation);
  const about = { 'exgen.attempt': last.attempt_id, 'exgen.try': last.number, spans: observation.spans };
  trace.log.info({ ...about, ...reconcile(report, observation) }, 'reconciled');
}
