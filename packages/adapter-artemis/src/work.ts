import type { AdapterRequest, RecoverResponse } from '@exgen/protocol';
import type { Client } from './client.ts';
import { explain, needsSomeone } from './errors.ts';
import type { Journal, Result } from './journal.ts';
import type { ArtemisParameters } from './parameters.ts';

/** One try, as its steps see it. */
export interface Work {
  request: AdapterRequest;
  parameters: ArtemisParameters;
  client: Client;
  journal: Journal;
  /** False in `recover`, and once the try is stopped. */
  mayStart: boolean;
}

export function result(status: RecoverResponse['status'], message: string, exercise: Result['exercise']): Result {
  return { response: { status, message }, exercise };
}

export function setback(error: unknown, exercise: Result['exercise']): Result {
  return { response: { status: 'infrastructure_error', message: explain(error), halt: needsSomeone(error) }, exercise };
}

export function exercisePath({ journal }: Work, module: 'programming' | 'hyperion' = 'programming'): string {
  return `${module}/programming-exercises/${journal.entry.exercise_id}`;
}
