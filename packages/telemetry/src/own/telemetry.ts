import { AsyncLocalStorage } from 'node:async_hooks';
import type { Mask } from '@exgen/process';
import { messageOf } from '@exgen/protocol';
import type { Attributes } from '@opentelemetry/api';
import type { Logger } from 'pino';
import type { RawSpan } from '../intake/span.ts';
import type { OpenSpan, Recorder, SpanOptions } from './recorder.ts';

export interface Sinks {
  /** These two take whole lines of JSON. */
  log(line: string): void;
  spans(line: string): void;
  /** For the user: why spans are not exported. */
  warn(message: string): void;
  /** Takes each span as it ends, so that the model calls of a built-in adapter can be reconciled too. */
  intake?(span: RawSpan): void;
  /** Applied before anything reaches a sink or a collector. */
  mask: Pick<Mask, 'text' | 'value'>;
}

/** One span, and a log whose lines name it. */
export interface Trace {
  log: Logger;
  id: string;
  /** For the `TRACEPARENT` of a child process. */
  traceparent: string;
  set(attributes: Attributes): void;
  fail(message: string): void;
  child<T>(name: string, attributes: Attributes, work: Work<T>, options?: SpanOptions): Promise<T>;
}

type Work<T> = (trace: Trace) => Promise<T>;

// Not OpenTelemetry's context manager, so that nothing global is registered in a program that imports exgen.
const current = new AsyncLocalStorage<Trace>();

/** The span in which the caller runs, if any. */
export function currentTrace(): Trace | undefined {
  return current.getStore();
}

/** Does `work` in a new trace, whose root span is `name`. */
export async function withTelemetry<T>(sinks: Sinks, name: string, attributes: Attributes, work: Work<T>): Promise<T> {
  // Loaded late, since most commands record nothing.
  const recorder = await (await import('./recorder.ts')).openRecorder(sinks);
  try {
    return await inSpan(recorder, recorder.start(name, attributes), work);
  } finally {
    await recorder.close();
  }
}

async function inSpan<T>(recorder: Recorder, span: OpenSpan, work: Work<T>): Promise<T> {
  const { traceId, spanId, log, set, fail } = span;
  const trace: Trace = {
    log,
    id: traceId,
    traceparent: `00-${traceId}-${spanId}-01`,
    set,
    fail,
    child: (name, attributes, inner, options) =>
      inSpan(recorder, recorder.start(name, attributes, span, options), inner),
  };
  try {
    return await current.run(trace, work, trace);
  } catch (error) {
    fail(messageOf(error));
    log.error(messageOf(error));
    throw error;
  } finally {
    span.end();
  }
}
