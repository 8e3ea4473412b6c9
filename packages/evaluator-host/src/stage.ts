import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import type { SolverBudget } from '@exgen/analysis';
import { valueAt } from '@exgen/files';
import { inStage, type LedgerWriter } from '@exgen/ledger';
import {
  type BuiltIns,
  type Controls,
  ExgenError,
  findBuiltIn,
  type Isolation,
  type SelectedEvaluator,
  solverModelOf,
  type ToolVersions,
} from '@exgen/protocol';
import { type EvaluationEnd, evaluateCandidates } from './evaluate.ts';
import { type EvaluationExecutor, localEvaluationExecutor } from './executor.ts';
import { checkEvaluator, checkVersion } from './preflight.ts';
import { checkRegisteredTools, registeredTools } from './registered-tools.ts';

/** The workers set the pace. This only bounds the candidates that are in memory. */
const REMOTE_CONCURRENCY = 256;

export interface EvaluateOptions {
  /** In place of the one that the run was started with. */
  config?: string;
  /** In place of the plan's. */
  isolation?: Isolation;
  /** Allows the primary evaluator's identity to change. */
  amend?: boolean;
  concurrency?: number;
}

export interface EvaluateControls extends Controls {
  /** Has other machines evaluate, with the `tools` and those of earlier verdicts; after an amendment, with any. */
  remoteEvaluators?(ledger: LedgerWriter, tools: ToolVersions | 'any'): EvaluationExecutor;
}

/** Has each evaluator in turn give the verdicts that the run lacks. */
export function evaluate(
  ledger: LedgerWriter,
  selected: readonly SelectedEvaluator[],
  builtIns: BuiltIns,
  { config, amend = false, budget, ...options }: EvaluateOptions & { budget?: SolverBudget },
  { stop, reporter, remoteEvaluators }: EvaluateControls,
): Promise<EvaluationEnd[]> {
  const programs = selected.map(({ evaluator }) => evaluator);
  const sinks = { warn: (message: string) => reporter.warn(message), isRemote: !!remoteEvaluators };
  // The tools of this machine say nothing of the workers', which check their own.
  const local = remoteEvaluators ? { adapters: [], evaluators: [] } : builtIns;
  return inStage(ledger, 'evaluate', programs, sinks, async (trace, mask) => {
    const ends: EvaluationEnd[] = [];
    for (const { evaluator, folder } of selected) {
      if (stop.drain.aborted) break;
      const prepare = async (isolation: Isolation): Promise<EvaluationExecutor> => {
        const hasBatch =
          evaluator.evaluator !== null && valueAt(evaluator.parameters, ['solver', 'batch']) !== undefined;
        if (hasBatch && remoteEvaluators)
          throw new ExgenError(
            'input',
            `The solver of ${evaluator.id} has batch files, which lie on one machine. Use --no-queue.`,
          );
        const needsConfig = (evaluator.command || hasBatch) && !remoteEvaluators;
        const cwd = folder ?? (needsConfig ? dirname(config ?? ledger.requireConfig()) : '/');
        if (remoteEvaluators) checkVersion(evaluator, builtIns);
        else await checkEvaluator(evaluator, cwd, isolation, builtIns);
        if (!amend) await checkRegisteredTools(ledger, evaluator, isolation, local);
        return (
          remoteEvaluators?.(ledger, amend ? 'any' : registeredTools(ledger, evaluator)) ??
          localEvaluationExecutor(cwd, builtIns.evaluators, mask)
        );
      };
      const builtIn = findBuiltIn(builtIns, evaluator);
      // Built-ins are bound by the CPU. A command may call a paid service, so it keeps to the config's pace.
      const isPaid = budget && solverModelOf(evaluator) !== undefined;
      const cores = !remoteEvaluators ? availableParallelism() : isPaid ? ledger.info.concurrency : REMOTE_CONCURRENCY;
      const settings = {
        concurrency: options.concurrency ?? (builtIn ? cores : ledger.info.concurrency),
        isolation: builtIn?.executes ? options.isolation : undefined,
        builtIn: findBuiltIn(local, evaluator),
      };
      ends.push(
        await evaluateCandidates({ ...settings, ledger, evaluator, amend, budget, prepare, stop, reporter, trace }),
      );
    }
    return ends;
  });
}
