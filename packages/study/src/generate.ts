import { toolDepartures } from '@exgen/evaluator-host';
import { findRun, isRun, LedgerWriter, runFolder } from '@exgen/ledger';
import { replan } from '@exgen/planner';
import {
  adoptConfig,
  type GenerateControls,
  type Generated,
  type GenerateOptions,
  generate,
  openEarlierRun,
  openNewRun,
} from '@exgen/runner';
import { BUILT_INS } from './built-ins.ts';
import { type PlanningOptions, prepareRun } from './plan.ts';
import { prepareSolutions } from './references.ts';

export interface StartOptions extends PlanningOptions {
  /** Default: the config's. */
  id?: string;
}

export interface ResumeOptions extends GenerateOptions {
  config?: string;
  set?: string[];
}

export async function startRun(config: string, options: StartOptions, controls: GenerateControls): Promise<Generated> {
  using earlier = openEarlierRun(options.reuse);
  const run = await prepareRun(config, options, earlier);
  // Only a warning, since the run may be evaluated on another machine.
  for (const each of controls.remoteAdapters ? [] : await toolDepartures(run.registration, run.planned.plan, BUILT_INS))
    controls.reporter.warn(`This machine cannot evaluate the run as it was registered: ${each}.`);
  if (!isRun(runFolder(options.id ?? run.planned.plan.id)))
    await prepareSolutions(run.planned, controls, { isScoredNow: false });
  using ledger = await openNewRun(run, options.id, controls);
  return await generate(ledger, run.planned, BUILT_INS, {}, controls);
}

export async function resumeRun(run: string, options: ResumeOptions, controls: GenerateControls): Promise<Generated> {
  using ledger = new LedgerWriter(findRun(run));
  const planned = replan(ledger, options.config ?? ledger.requireConfig(), BUILT_INS, options);
  adoptConfig(ledger, planned, false, controls.reporter);
  return await generate(ledger, planned, BUILT_INS, options, controls);
}
