import { AsyncLocalStorage } from 'node:async_hooks';
import type { Mask } from '@exgen/process';
import type { Attributes } from '@opentelemetry/api';
import type { Logger } from 'pino';
import type { RawSpan } from '../intake/span.ts';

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

export interface SpanOptions {
  /** It calls another service. */
  isClient?: boolean;
  /** It starts a trace of its own, with a link to the span above it. */
  isRoot?: boolean;
}

export type Work<T> = (trace: Trace) => Promise<T>;

// Not OpenTelemetry's context manager, so that nothing global is registered in a program that imports exgen.
export const currentTrace = new AsyncLocalStorage<Trace>();
