import { hasDelivered } from '@exgen/analysis';
import type { LedgerWriter } from '@exgen/ledger';
import type { CallAdapter } from './adapter-call.ts';

/** Puts how `call` ended on the disk, before anything else is done with it. Without an ending, the try stays open. */
export function recorded(ledger: LedgerWriter, call: CallAdapter): CallAdapter {
  return async (job, signal) => {
    const [{ record, system, traceparent }, { operation }] = [job, job.request];
    if (system.reconcile && traceparent) ledger.addTraceparent(record, traceparent);
    const called = await call(job, signal);
    if (!called) return undefined;
    const { refusal, acknowledge, ...ended } = called;
    // First, or a crash in between would leave an empty folder to be taken for the candidate.
    if (!record.candidate && hasDelivered({ ...record, endings: [{ operation, ...ended }] })) {
      if (refusal === undefined) await ledger.files.flushOutput(record);
      else await ledger.addCandidate(record, { digest: null, missing: [], refusal });
    }
    await ledger.endCall(record, operation, ended);
    await acknowledge?.();
    return ended;
  };
}
