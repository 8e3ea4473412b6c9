import {
  type Amended,
  amendmentEffects,
  type EvaluateControls,
  type EvaluateOptions,
  type EvaluationEnd,
  evaluate,
  readResults,
  UNAMENDED,
} from '@exgen/evaluator-host';
import { findRun, LedgerWriter, runArgument } from '@exgen/ledger';
import { replan, type Selection, selectEvaluators, upgradePlan } from '@exgen/planner';
import { checkSecrets, refuseWrittenKeys } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { adoptConfig, adoptPlan, adoptUnlessChanged, freezePrices, openSolverBudget } from '@exgen/runner';
import { BUILT_INS } from './built-ins.ts';

export interface Evaluated extends Amended {
  run: string;
  evaluators: EvaluationEnd[];
}

export async function evaluateRun(
  run: string,
  selection: Selection,
  options: EvaluateOptions & { set?: string[] },
  controls: EvaluateControls,
): Promise<Evaluated> {
  using ledger = new LedgerWriter(findRun(run));
  const [{ amend = false, set }, { reporter }] = [options, controls];
  const before = amend && readResults(ledger);
  const config = options.config ?? (set ? ledger.requireConfig() : ledger.findConfig());
  let planned: ReturnType<typeof replan> | undefined;
  if (config && (amend || set)) {
    planned = replan(ledger, config, BUILT_INS, options);
    adoptConfig(ledger, planned, amend, reporter);
    await freezePrices(ledger, planned.pricing, amend, reporter);
  } else if (amend) adoptPlan(ledger, upgradePlan(ledger, BUILT_INS), true, reporter);
  else if (config) {
    try {
      planned = replan(ledger, config, BUILT_INS);
      if (selection.kind !== 'file') adoptUnlessChanged(ledger, planned, reporter);
    } catch (error) {
      // A config with mistakes does not keep a run from being evaluated.
      if (!(error instanceof ExgenError && (error.problems.length > 0 || selection.kind === 'file'))) throw error;
    }
  }
  const known = { name: runArgument(ledger), plan: ledger.plan(), identities: ledger.identities() };
  const selected = selectEvaluators(selection, known, BUILT_INS);
  const programs = [...known.plan.systems, ...known.plan.evaluators, ...selected.map(({ evaluator }) => evaluator)];
  const cases = known.plan.cases.values().map(({ id }) => ledger.case(id));
  checkSecrets(programs, reporter, cases);
  refuseWrittenKeys(programs, ledger.programs());
  const budget = planned && (await openSolverBudget(ledger, { ...planned, plan: known.plan }, BUILT_INS));
  const evaluators = await evaluate(ledger, selected, BUILT_INS, { ...options, budget }, controls);
  return { run: ledger.info.id, evaluators, ...(before ? amendmentEffects(ledger, before) : UNAMENDED) };
}
