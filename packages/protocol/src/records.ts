import { z } from 'zod';
import type { RecoverResponse } from './adapter.ts';
import type { Budget, Isolation } from './config.ts';
import { Digest } from './digest.ts';
import type { EvaluatorResponse, ToolVersions } from './evaluator.ts';
import type { Plan, PlannedEvaluator } from './plan.ts';
import type { Price } from './prices.ts';
import type { TraceObservation } from './traces.ts';

export const RUN_FORMAT = 2;

/** Why a call to an adapter or evaluator brought no usable response. */
export const Fault = z.enum([
  'cannot-start',
  'cancelled',
  'interrupted',
  'timed-out',
  'output-limit',
  'crashed',
  'invalid-response',
]);
export type Fault = z.infer<typeof Fault>;

/** How one call ended. A response beside a fault is evidence of usage only. */
export interface Call<Response> {
  fault: Fault | null;
  /** The fault in words. */
  detail: string | null;
  response: Response | null;
  wall_time_ms: number | null;
  /** What the program logged, masked and capped. */
  log: string;
}

/** A recorded call of `generate` or `recover`. */
export interface Ending extends Omit<Call<RecoverResponse>, 'log'> {
  operation: 'generate' | 'recover';
}

export interface CandidateRecord {
  /** Null when the files were refused. */
  digest: string | null;
  /** Required parts that are not there. */
  missing: string[];
  refusal: string | null;
}

export interface TryRecord {
  attempt_id: string;
  number: number;
  started_at: string;
  /** Empty while the try runs, or when the runner died. */
  endings: Ending[];
  candidate: CandidateRecord | null;
  /** Its infrastructure error was part of an outage, and uses up no retry. */
  retry_restored: boolean;
  /** Only of a system with `reconcile`: the TRACEPARENT of each call, and what its trace showed in the end. */
  trace?: { parents: string[]; observation: TraceObservation | null };
  /** The earlier run that made it. */
  reused_from?: string;
}

/** One evaluator, exactly as it ran. Verdicts of different identities never meet in one figure. */
export interface Identity {
  key: number;
  evaluator: PlannedEvaluator;
  isolation: Isolation;
  /** Each tool's version is fixed by the first verdict that used it. */
  toolchains: ToolVersions;
}

export interface EvaluationRecord {
  identity: number;
  case: string;
  candidate_digest: string;
  response: EvaluatorResponse;
}

export const Amendment = z.object({
  at: z.string().describe('When it was made, in UTC.'),
  previous_plan_digest: Digest.describe('Of the plan that was in force before.'),
  changes: z.array(z.string()).describe('What changed, in words.'),
});
export type Amendment = z.infer<typeof Amendment>;

/** An earlier run whose attempts a run took over. */
export const Reuse = z.object({
  run: z.string().describe('Its id.'),
  started_at: z.string().describe('When it started.'),
  attempts: z.int().describe('The attempts whose tries were taken over.'),
  changes: z.array(z.string()).describe('How the plan that took them over differs from that of this run.'),
  amendments: z.array(z.string()).describe('What the amendments of this run changed.'),
  damaged: z.int().optional().describe('The attempts that were generated again, since their candidates were damaged.'),
});
export type Reuse = z.infer<typeof Reuse>;

/** Settings from the command line that replace the config's, and that a run remembers. */
export interface Overrides {
  isolation?: Isolation;
  cases?: string[];
  systems?: string[];
  set?: string[];
}

/** How fast a run may go and how much it may spend. It is not part of the plan, so it may change on `resume`. */
export interface Pace {
  concurrency: number;
  system_concurrency: Record<string, number>;
  budget: Budget;
  /** False lets errors in a row use up retries, and not pause their system. */
  pause?: boolean;
}

/** All that outcomes and totals are derived from. */
export interface RunRecords {
  plan: Plan;
  tries: ReadonlyMap<string, TryRecord[]>;
  /** The identity in force for each evaluator id. */
  identities: Identity[];
  /** Of those identities, oldest first. */
  evaluations: EvaluationRecord[];
  amendments: Amendment[];
  /** The runs that it grew from, oldest first. */
  reuse?: Reuse[];
  /** One for each model whose rates are frozen. */
  prices?: Price[];
}

/** The same, for a reader that takes the tries and the verdicts one by one. Each call of `values` reads them again. */
export interface RunScan extends Omit<RunRecords, 'tries' | 'evaluations'> {
  /** Each attempt's, oldest first. */
  tries: { values(): IteratorObject<TryRecord[]> };
  evaluations: { values(): IteratorObject<EvaluationRecord> };
}
