import type { LedgerWriter } from '@exgen/ledger';
import { localFolders } from '@exgen/ledger';
import type { Call, Fault, Grant, Workplace } from '@exgen/protocol';
import type { JobEnd } from '@exgen/queue';
import type { z } from 'zod';

/** How often a job other than a try may lose its worker before it counts as failed. */
export const MOST_LOSSES = 5;

export const CANCELLED = unanswered('cancelled', 'It was cancelled.');

export function unanswered(fault: Fault, detail: string): Call<never> {
  return { fault, detail, response: null, wall_time_ms: null, log: '' };
}

/** What the worker sent, or why there is nothing valid. The run notes on what kind of machine it was made. */
export function readResult<Result extends { workplace: Workplace }>(
  schema: z.ZodType<Result>,
  end: Exclude<JobEnd, { kind: 'open' }>,
  { worker }: Grant,
  ledger: LedgerWriter,
): Result | string {
  if (end.kind === 'lost') return end.why;
  const { data } = schema.safeParse(end.result);
  if (!data) return `The worker ${worker} sent a result that is not valid.`;
  ledger.addWorkplace({ ...data.workplace, folders: [...localFolders(ledger), ...data.workplace.folders] });
  return data;
}
