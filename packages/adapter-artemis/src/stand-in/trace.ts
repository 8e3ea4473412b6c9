import { randomBytes } from 'node:crypto';
import { messageOf } from '@exgen/protocol';
import { type Job, MODEL, type StandInOptions } from './world.ts';

export interface ModelCall {
  id: string;
  input: number;
  output: number;
}

/** Sends a job's spans as Artemis does: every value is a string, and only the root has the job's id. */
export function exportTrace({ traces, log }: StandInOptions, job: Job, outcome: string, calls: ModelCall[]): void {
  if (!traces) return;
  const [traceId, now] = [randomBytes(16).toString('hex'), `${Date.now()}000000`];
  const span = (name: string, attributes: object, parentSpanId?: string) => ({
    ...{ traceId, spanId: randomBytes(8).toString('hex'), parentSpanId, name, kind: 1 },
    ...{ startTimeUnixNano: now, endTimeUnixNano: now },
    attributes: Object.entries(attributes).map(([key, value]) => ({ key, value: { stringValue: String(value) } })),
  });
  const root = span('exercise generation', {
    'artemis.hyperion.job.id': job.id,
    'artemis.exercise.id': job.exerciseId,
    'artemis.hyperion.outcome': outcome,
  });
  const children = calls.flatMap(({ id, input, output }) => {
    const attributes = {
      'gen_ai.operation.name': 'chat',
      'gen_ai.response.model': MODEL,
      'gen_ai.response.id': id,
      'gen_ai.usage.input_tokens': input,
      'gen_ai.usage.output_tokens': output,
      'gen_ai.usage.total_tokens': input + output,
    };
    const chat = span(`chat ${MODEL}`, attributes, root.spanId);
    return [span('POST', { method: 'POST', status: 200 }, chat.spanId), chat];
  });
  const body = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [...children, root] }] }] });
  fetch(traces, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
    .then(({ ok, status }) => ok || Promise.reject(new Error(`It answered ${status}.`)))
    .catch((error) => log?.(`${traces} did not take the trace of the job ${job.id}. ${messageOf(error)}`));
}
