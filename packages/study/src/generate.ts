import { resolve } from 'node:path';
import { toJson } from '@exgen/files';
import { createRun, findRun, LedgerWriter, runFolder } from '@exgen/ledger';
import type { Planned } from '@exgen/planner';
import { count } from '@exgen/protocol';
import { localAdapterExecutor, needsTries, type RunEnd, restoreRetries, runAttempts } from '@exgen/runner';
import { openIntake } from '@exgen/telemetry';
import { BUILT_INS } from './built-ins.ts';
import { overridesOf, type PlanningOptions, type Prepared, prepareRun } from './plan.ts';
import { freezePrices } from './prices.ts';
import { checkNoneAway, checkQueueable, queuedAdapterExecutor } from './queued/adapters.ts';
import { toolDepartures } from './registration.ts';
import { overridesWith, reopen, requireConfig, warnIfDisclosed } from './replan.ts';
import { describeReuse } from './reuse.ts';
import { type Controls, checkPrograms, checkSecrets, inStage } from './stage.ts';

export interface StartOptions extends PlanningOptions {
  /** Default: the config's. */
  id?: string;
}

export interface ResumeOptions {
  config?: string;
  pause?: boolean;
  set?: string[];
  /** New tries for the attempts whose retries infrastructure errors used up. */
  retryErrors?: boolean;
}

export interface Generated extends RunEnd {
  folder: string;
}

export async function startRun(config: string, options: StartOptions, controls: Controls): Promise<Generated> {
  using prepared = await prepareRun(config, options);
  using ledger = await openNewRun(config, prepared, options, controls);
  return await generate(ledger, prepared.planned, controls);
}

export async function resumeRun(
  run: string,
  { config, pause, set, retryErrors }: ResumeOptions,
  controls: Controls,
): Promise<Generated> {
  using ledger = new LedgerWriter(findRun(run));
  const planned = reopen(ledger, requireConfig(ledger, config), overridesWith(ledger, set), false, controls);
  if (retryErrors) {
    const restored = restoreRetries(ledger);
    controls.reporter.say?.(`Retries are given back to ${count(restored, 'attempt')}.`);
  }
  return await generate(ledger, planned, controls, pause);
}

/** No run is made until everything that it needs is there. */
export async function openNewRun(
  config: string,
  { planned, registration, reuse }: Prepared,
  options: StartOptions,
  { reporter, queue }: Controls,
): Promise<LedgerWriter> {
  const { plan, cases, pace } = planned;
  const folder = runFolder(options.id ?? plan.id);
  (queue ? checkQueueable : checkPrograms)(reuse?.systemsLeft ?? plan.systems, planned.folder);
  checkSecrets([...plan.systems, ...plan.evaluators], reporter);
  // The run may be evaluated on another machine.
  for (const difference of registration && !queue
    ? await toolDepartures(registration, plan.evaluators, plan.isolation)
    : [])
    reporter.warn(`This machine cannot evaluate the run as it was registered: ${difference}.`);
  await createRun(folder, {
    plan,
    cases,
    config: resolve(config),
    overrides: overridesOf(options),
    concurrency: pace.concurrency,
    registration: registration && toJson(registration),
    inheritance: reuse?.inheritance,
  });
  if (reuse) {
    reporter.say?.(describeReuse(reuse.outline, plan));
    warnIfDisclosed(reuse.inheritance.from, plan, reporter);
  }
  return new LedgerWriter(folder);
}

export async function generate(
  ledger: LedgerWriter,
  { plan, folder, pace, traces, pricing }: Planned,
  { stop, reporter, queue }: Controls,
  pause = true,
  amend = false,
): Promise<Generated> {
  const warn = (message: string): void => reporter.warn(message);
  if (queue === undefined) checkNoneAway(ledger);
  const needsSpans = plan.systems.some(({ reconcile }) => reconcile) && ledger.scan(needsTries);
  await using intake = needsSpans ? await openIntake({ ...traces, warn }) : undefined;
  const end = await inStage(ledger, 'generate', [], { warn, intake: intake?.add, isQueued: !!queue }, (trace, mask) => {
    const executor = queue
      ? queuedAdapterExecutor(queue, ledger, { stop, reporter })
      : localAdapterExecutor(folder, BUILT_INS.adapters, mask);
    return runAttempts({ ledger, executor, mask, stop, trace, intake }, { ...pace, pause }, reporter, (systems) =>
      queue ? checkQueueable(systems) : checkPrograms(systems, folder),
    );
  });
  await freezePrices(ledger, pricing, amend, reporter);
  return { ...end, folder: ledger.folder };
}
