import { settleTry } from '@exgen/analysis';
import type { Trace } from '@exgen/telemetry';
import type { CallAdapter } from './adapter-call.ts';

/** Makes `call` in a span of its own, which ends with the status that the call left the try in. */
export function traced(trace: Trace, call: CallAdapter): CallAdapter {
  return (job, signal) => {
    const { record, system, request } = job;
    const attributes = {
      'exgen.attempt': record.attempt_id,
      'exgen.system': system.id,
      'exgen.try': record.number,
      'exgen.operation': request.operation,
    };
    const inSpan = async ({ log, traceparent, set, fail }: Trace): ReturnType<CallAdapter> => {
      log.info('try started');
      const ended = await call({ ...job, traceparent }, signal);
      if (!ended) return undefined;
      // As the adapter left it: its trace is compared after this span.
      const { status, reason } = settleTry({ ...record, trace: undefined }, request.limits);
      set({ 'exgen.status': status });
      if (status === 'infrastructure_error' || ended.fault) fail(ended.fault ?? status);
      log.info({ status, reason, detail: ended.detail ?? ended.response?.message }, 'try ended');
      return ended;
    };
    // In a trace of its own, a span is known to be this try's even when its parent never comes.
    return trace.child('try', attributes, inSpan, { isRoot: system.reconcile });
  };
}
