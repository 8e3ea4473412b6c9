import type { RecoverResponse } from '@exgen/protocol';
import { z } from 'zod';

// Builds differ, so a field that is missing or odd is unknown, and no reason to lose a paid job.
const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);
const amount = z.int().min(0).optional().catch(undefined);
const names = z.array(z.string()).catch([]);

const JobEvent = z.object({
  type: text,
  timestamp: text,
  message: text,
  terminationReason: text,
  completionStatus: text,
  liveExerciseChanged: flag,
  savedExerciseVersionId: amount,
  savedRepositoryCommits: z.record(z.string(), text).catch({}),
});
export type JobEvent = z.infer<typeof JobEvent>;

const JobUsage = z.object({
  modelCalls: amount,
  toolCalls: amount,
  inputTokens: amount,
  outputTokens: amount,
  cachedInputTokens: amount,
  cachedInputTokensComplete: flag,
  estimatedCostEur: z.number().min(0).optional().catch(undefined),
  estimatedCostEurComplete: flag,
  models: names,
  providerRequestIds: names,
  providerRequestIdsComplete: flag,
});

export const JobStatus = z.object({
  jobId: text,
  mode: text,
  running: z.boolean(),
  ownedByCaller: flag,
  effortProfile: text,
  artifactsRetained: flag,
  events: z
    .array(JobEvent)
    .nullish()
    .transform((events) => events ?? []),
  accountingState: text,
  accountingComplete: flag,
  usage: JobUsage.optional().catch(undefined),
});
export type JobStatus = z.infer<typeof JobStatus>;

export function finalEvent({ events }: JobStatus): JobEvent | undefined {
  return events.findLast(({ type }) => type === 'DONE' || type === 'ERROR' || type === 'CANCELLED');
}

/** Whether the worker has let go, and usage can grow no more. */
export function isFinished({ running, accountingState }: JobStatus): boolean {
  return !running && accountingState !== 'PENDING';
}

/** By the server's clock; NaN when its events do not tell. */
export function jobDuration(status: JobStatus): number {
  return Date.parse(finalEvent(status)?.timestamp ?? '') - Date.parse(status.events[0]?.timestamp ?? '');
}

/** Only true totals are usage. A lower bound would pass limits that the job may have broken. */
export function usageReport(status: JobStatus | undefined, jobId: string): Partial<RecoverResponse> {
  const attributes = { 'artemis.hyperion.job.id': jobId };
  const { usage, accountingState, accountingComplete } = status ?? {};
  if (!usage) return { telemetry: { attributes } };
  const model = usage.models.toSorted().join(', ') || undefined;
  const figures = {
    model_calls: usage.modelCalls,
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cached_input_tokens: usage.cachedInputTokensComplete ? usage.cachedInputTokens : undefined,
    cost: usage.estimatedCostEurComplete ? usage.estimatedCostEur : undefined,
  };
  if (!(accountingState ? accountingState === 'COMPLETE' : accountingComplete))
    return { model, usage_at_least: figures, telemetry: { attributes } };
  const telemetry = {
    attributes,
    models: model ? usage.models : undefined,
    response_ids: usage.providerRequestIdsComplete ? usage.providerRequestIds : undefined,
    tool_calls: usage.toolCalls,
  };
  return { model, usage: figures, telemetry };
}
