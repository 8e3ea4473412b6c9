import { availableParallelism } from 'node:os';
import { type EvaluationEnd, evaluateCandidates, localEvaluationExecutor } from '@exgen/evaluator-host';
import { findRun, LedgerWriter } from '@exgen/ledger';
import { ExgenError, type Isolation } from '@exgen/protocol';
import { type Amended, changesBy, resultsOf, UNAMENDED } from './amendment.ts';
import { BUILT_INS } from './built-ins.ts';
import { builtInOf, checkEvaluator, checkVersion, type Selection, selectEvaluators } from './evaluators.ts';
import { freezePrices } from './prices.ts';
import { queuedEvaluationExecutor } from './queued/evaluations.ts';
import { checkRegisteredTools, registeredTools } from './registration.ts';
import { adoptPlan, listChanges, overridesWith, reopen, replan, requireConfig, upgradePlan } from './replan.ts';
import { type Controls, checkSecrets, inStage } from './stage.ts';

/** The workers set the pace. This only bounds the candidates that are held in memory. */
const QUEUED_AT_ONCE = 256;

export interface EvaluateOptions {
  /** In place of the one that the run was started with. */
  config?: string;
  isolation?: Isolation;
  amend?: boolean;
  /** Added to the settings that the run remembers. */
  set?: string[];
  concurrency?: number;
}

export interface Evaluated extends Amended {
  run: string;
  evaluators: EvaluationEnd[];
}

export async function evaluateRun(
  run: string,
  selection: Selection,
  options: EvaluateOptions,
  controls: Controls,
): Promise<Evaluated> {
  using ledger = new LedgerWriter(findRun(run));
  const before = options.amend && resultsOf(ledger);
  const config = options.set ? requireConfig(ledger, options.config) : (options.config ?? ledger.findConfig());
  const { amend = false, set } = options;
  if (config && (amend || set)) {
    const { pricing } = reopen(ledger, config, overridesWith(ledger, set), amend, controls);
    await freezePrices(ledger, pricing, amend, controls.reporter);
  } else if (amend) adoptPlan(ledger, upgradePlan(ledger), true, controls.reporter);
  else if (config && selection.kind !== 'file') followConfig(ledger, config, controls);
  const evaluators = await evaluate(ledger, selection, options, controls);
  return { run: ledger.info.id, evaluators, ...(before ? changesBy(ledger, before) : UNAMENDED) };
}

export async function evaluate(
  ledger: LedgerWriter,
  selection: Selection,
  options: EvaluateOptions,
  { stop, reporter, queue }: Controls,
): Promise<EvaluationEnd[]> {
  const selected = selectEvaluators(ledger, selection, options.config);
  const programs = selected.map(({ evaluator }) => evaluator);
  if (selection.kind === 'file') checkSecrets(programs, reporter);
  const amend = options.amend ?? false;
  const listeners = { warn: (message: string) => reporter.warn(message), isQueued: !!queue };
  return inStage(ledger, 'evaluate', programs, listeners, async (trace, mask) => {
    const ends: EvaluationEnd[] = [];
    for (const { evaluator, folder } of selected) {
      if (stop.drain.aborted) break;
      const builtIn = builtInOf(evaluator);
      const tools = amend ? 'anew' : registeredTools(ledger, evaluator);
      const queued = queue && queuedEvaluationExecutor(queue, ledger, tools, { stop, reporter });
      const prepare = async (isolation: Isolation) => {
        if (queued) {
          checkVersion(evaluator);
          await checkRegisteredTools(ledger, evaluator, isolation, amend, { isElsewhere: true });
          return queued;
        }
        await checkEvaluator(evaluator, folder(), isolation);
        await checkRegisteredTools(ledger, evaluator, isolation, amend);
        return localEvaluationExecutor(folder(), BUILT_INS.evaluators, mask);
      };
      // Built-ins are bound by the CPU. A command may call a paid service, so it keeps to the config's pace.
      const concurrency =
        options.concurrency ?? (builtIn ? (queue ? QUEUED_AT_ONCE : availableParallelism()) : ledger.info.concurrency);
      const isolation = builtIn?.executes ? options.isolation : undefined;
      ends.push(
        await evaluateCandidates({
          ledger,
          evaluator,
          // The tools of this machine say nothing of the workers'.
          builtIn: queue ? undefined : builtIn,
          isolation,
          amend,
          prepare,
          concurrency,
          stop,
          reporter,
          trace,
        }),
      );
    }
    return ends;
  });
}

/** A run is evaluated as it was planned, also where its config is broken or has moved on. The user is told if so. */
function followConfig(ledger: LedgerWriter, config: string, { reporter }: Controls): void {
  try {
    const replanned = replan(ledger, config, false);
    const ignored = replanned.changes.filter(({ amendable }) => amendable).map(({ message }) => message);
    if (replanned.changes.length === 0) adoptPlan(ledger, replanned, false, reporter);
    if (ignored.length > 0)
      reporter.warn(
        `The run keeps to its own plan. These changes to the config count only with --amend:\n${listChanges(ignored)}`,
      );
  } catch (error) {
    if (!(error instanceof ExgenError && error.problems.length > 0)) throw error;
  }
}
