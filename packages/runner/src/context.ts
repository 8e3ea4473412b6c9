import type { LedgerWriter } from '@exgen/ledger';
import type { Mask } from '@exgen/process';
import type { Plan, PlannedAttempt, PlannedSystem, Stop, TryRecord } from '@exgen/protocol';
import type { Intake, Trace } from '@exgen/telemetry';
import type { AdapterExecutor } from './adapter-call.ts';

export interface RunContext {
  ledger: LedgerWriter;
  plan: Plan;
  executor: AdapterExecutor;
  mask: Mask;
  stop: Stop;
  trace: Trace;
  /** Needed when a system has `reconcile`. */
  intake?: Intake;
}

export interface OpenAttempt {
  attempt: PlannedAttempt;
  system: PlannedSystem;
  /** Grows as tries are made. */
  tries: TryRecord[];
}
