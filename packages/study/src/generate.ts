import { resolve } from 'node:path';
import { createRun, findRun, LedgerWriter, runFolder } from '@exgen/ledger';
import { makePlan, type Planned } from '@exgen/planner';
import type { Overrides } from '@exgen/protocol';
import { localAdapterExecutor, needsTries, type RunEnd, runAttempts } from '@exgen/runner';
import { openIntake } from '@exgen/telemetry';
import { BUILT_INS } from './built-ins.ts';
import { freezePrices } from './prices.ts';
import { adoptPlan, replan, requireConfig } from './replan.ts';
import { type Controls, checkPrograms, checkSecrets, inStage } from './stage.ts';

export interface StartOptions extends Overrides {
  /** Default: the config's. */
  id?: string;
}

export interface Generated extends RunEnd {
  folder: string;
}

export function planStudy(config: string, { isolation }: Overrides = {}): Planned {
  return makePlan(config, BUILT_INS, { overrides: { isolation } });
}

export async function startRun(config: string, options: StartOptions, controls: Controls): Promise<Generated> {
  const planned = planStudy(config, options);
  using ledger = await openNewRun(config, planned, options, controls);
  return await generate(ledger, planned, controls);
}

export async function resumeRun(
  run: string,
  { config, pause }: { config?: string; pause?: boolean },
  controls: Controls,
): Promise<Generated> {
  using ledger = new LedgerWriter(findRun(run));
  return await generate(ledger, reopen(ledger, requireConfig(ledger, config), false, controls), controls, pause);
}

/** No run is made until everything that it needs is there. */
export async function openNewRun(
  config: string,
  planned: Planned,
  { id, isolation }: StartOptions,
  { reporter }: Controls,
): Promise<LedgerWriter> {
  const { plan, cases, pace } = planned;
  const folder = runFolder(id ?? plan.id);
  checkPrograms(plan.systems, planned.folder);
  checkSecrets([...plan.systems, ...plan.evaluators], reporter);
  await createRun(folder, {
    plan,
    cases,
    config: resolve(config),
    overrides: { isolation },
    concurrency: pace.concurrency,
  });
  return new LedgerWriter(folder);
}

/** Holds a run against its config, before it goes on. */
export function reopen(ledger: LedgerWriter, config: string, amend: boolean, { reporter }: Controls): Planned {
  const replanned = replan(ledger, config, amend);
  checkSecrets([...replanned.plan.systems, ...replanned.plan.evaluators], reporter);
  adoptPlan(ledger, replanned, amend);
  return replanned;
}

export async function generate(
  ledger: LedgerWriter,
  { plan, folder, pace, traces, pricing }: Planned,
  { stop, reporter }: Controls,
  pause = true,
  amend = false,
): Promise<Generated> {
  const warn = (message: string): void => reporter.warn(message);
  const needsSpans = plan.systems.some(({ reconcile }) => reconcile) && needsTries(ledger.records());
  await using intake = needsSpans ? await openIntake({ ...traces, warn }) : undefined;
  const end = await inStage(ledger, 'generate', [], { warn, intake: intake?.add }, (trace, mask) => {
    const executor = localAdapterExecutor(folder, BUILT_INS.adapters, mask);
    return runAttempts({ ledger, executor, mask, stop, trace, intake }, { ...pace, pause }, reporter, (systems) =>
      checkPrograms(systems, folder),
    );
  });
  await freezePrices(ledger, pricing, amend, reporter);
  return { ...end, folder: ledger.folder };
}
