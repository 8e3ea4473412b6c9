import type { SolverBudget } from '@exgen/analysis';
import type { LedgerWriter } from '@exgen/ledger';
import type { Evaluator, Isolation, PlannedEvaluator, Reporter, Stop } from '@exgen/protocol';
import type { Trace } from '@exgen/telemetry';
import type { EvaluationExecutor } from './executor.ts';

export interface EvaluationOptions {
  ledger: LedgerWriter;
  evaluator: PlannedEvaluator;
  builtIn: Evaluator | undefined;
  /** In place of the plan's. */
  isolation: Isolation | undefined;
  /** Allows the primary evaluator's identity to change. */
  amend: boolean;
  /** Called once there is work to do. It throws when this machine cannot do it. */
  prepare(isolation: Isolation): Promise<EvaluationExecutor>;
  budget: SolverBudget | undefined;
  concurrency: number;
  stop: Stop;
  reporter: Reporter;
  trace: Trace;
}
