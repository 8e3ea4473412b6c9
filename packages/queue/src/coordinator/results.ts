import { type LedgerWriter, localFolders } from '@exgen/ledger';
import { failedCall } from '@exgen/process';
import type { Call, Machine } from '@exgen/protocol';
import type { z } from 'zod';
import type { JobEnd } from './program-queue.ts';

/** How often a job other than a try may be interrupted before it counts as failed. */
export const MAX_INTERRUPTIONS = 5;

export const CANCELLED = failedCall('cancelled', 'It was cancelled.');

/** What the worker sent, or only a call that says why there is nothing valid. The run records the worker's environment. */
export function readResult<Result extends { workplace: Machine }>(
  schema: z.ZodType<Result>,
  end: JobEnd,
  ledger: LedgerWriter,
): Result | { call: Call<never> } {
  if ('fault' in end) return { call: failedCall(end.fault, end.detail) };
  const { data } = schema.safeParse(end.result);
  if (!data) return { call: failedCall('interrupted', 'Its worker sent a result that is not valid.') };
  ledger.addMachine({ ...data.workplace, folders: [...localFolders(ledger), ...data.workplace.folders] });
  return data;
}
