import type { AdapterRequest, RecoverResponse } from '@exgen/protocol';
import type { Client } from './client.ts';
import { explain, shouldHalt } from './errors.ts';
import type { Journal, TryOutcome } from './journal.ts';
import type { ArtemisParameters } from './parameters.ts';

/** One try, as its steps see it. */
export interface TryContext {
  request: AdapterRequest;
  parameters: ArtemisParameters;
  client: Client;
  journal: Journal;
  /** False in `recover`, and once the try is stopped. */
  mayStart: boolean;
}

export function result(
  status: RecoverResponse['status'],
  message: string,
  exercise: TryOutcome['exercise'],
): TryOutcome {
  return { response: { status, message }, exercise };
}

export function infrastructureError(error: unknown, exercise: TryOutcome['exercise']): TryOutcome {
  return { response: { status: 'infrastructure_error', message: explain(error), halt: shouldHalt(error) }, exercise };
}

export function exercisePath({ journal }: TryContext, module: 'programming' | 'hyperion' = 'programming'): string {
  return `${module}/programming-exercises/${journal.entry.exercise_id}`;
}
