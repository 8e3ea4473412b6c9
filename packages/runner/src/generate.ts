import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readSalt, toJson, writeSalt } from '@exgen/files';
import { createRun, FOLDER_SALT, inStage, LedgerWriter, runFolder } from '@exgen/ledger';
import { checkPrograms, checkSecrets, type Mask, refuseWrittenKeys } from '@exgen/process';
import {
  type BuiltIns,
  type Controls,
  count,
  type Overrides,
  type Planned,
  type PlannedSystem,
  type Registration,
} from '@exgen/protocol';
import { openIntake } from '@exgen/telemetry';
import type { AdapterExecutor } from './adapter-call.ts';
import { openBudgets } from './budgets.ts';
import { localAdapterExecutor } from './executor.ts';
import { needsTries } from './next-step.ts';
import { freezePrices } from './prices.ts';
import { refuseOpenJobs } from './remote.ts';
import { restoreRetries } from './restore-retries.ts';
import { describeReuse, type PlannedReuse } from './reuse.ts';
import { warnIfDisclosed, warnIfKept } from './revise.ts';
import { type RunEnd, runAttempts } from './run.ts';

export interface GenerateControls extends Controls {
  /** Has other machines call the adapters. False gives up the tries that they were given earlier. */
  remoteAdapters?: RemoteAdapters | false;
}

interface RemoteAdapters {
  /** Throws unless these systems can work on another machine. */
  check(systems: readonly PlannedSystem[]): void;
  executor(ledger: LedgerWriter, mask: Mask): AdapterExecutor;
}

/** All that a new run starts from. */
export interface NewRun {
  config: string;
  overrides: Overrides;
  planned: Planned;
  registration?: Registration;
  /** The registration's, if it has one. */
  salt?: string;
  reuse?: PlannedReuse;
}

export interface GenerateOptions {
  /** False lets errors in a row use up retries, and not pause their system. */
  pause?: boolean;
  /** New tries for the attempts whose retries infrastructure errors used up. */
  retryErrors?: boolean;
  /** Allows frozen prices to change. */
  amend?: boolean;
}

export interface Generated extends RunEnd {
  folder: string;
}

/** No run is made until everything that it needs is there. */
export async function openNewRun(
  { config, overrides, planned, registration, salt, reuse }: NewRun,
  id: string | undefined,
  { reporter, remoteAdapters }: GenerateControls,
): Promise<LedgerWriter> {
  const { plan, cases, pace } = planned;
  const folder = runFolder(id ?? plan.id);
  (remoteAdapters ? remoteAdapters.check : checkPrograms)(reuse?.systemsLeft ?? plan.systems, planned.folder);
  checkSecrets([...plan.systems, ...plan.evaluators], reporter, cases);
  refuseWrittenKeys([...plan.systems, ...plan.evaluators]);
  await createRun(folder, {
    plan,
    cases,
    config: resolve(config),
    overrides,
    concurrency: pace.concurrency,
    registration: registration && toJson(registration),
    caseSalt: salt ?? folderSalt(),
    inheritance: reuse?.inheritance,
  });
  if (reuse) {
    reporter.say?.(describeReuse(reuse.outline, plan));
    warnIfDisclosed(reuse.inheritance.from, plan, reporter);
    warnIfKept(planned, reporter);
  }
  return new LedgerWriter(folder);
}

function folderSalt(): string {
  mkdirSync(dirname(FOLDER_SALT), { recursive: true });
  return readSalt(FOLDER_SALT) ?? writeSalt(FOLDER_SALT);
}

/** Makes every try that the plan still needs. The same call starts a run and resumes one. */
export async function generate(
  ledger: LedgerWriter,
  { plan, folder, pace, traces, pricing }: Planned,
  builtIns: BuiltIns,
  { pause = true, retryErrors, amend = false }: GenerateOptions,
  { stop, reporter, remoteAdapters: remote }: GenerateControls,
): Promise<Generated> {
  const warn = (message: string): void => reporter.warn(message);
  if (retryErrors) {
    const restored = restoreRetries(ledger);
    reporter.say?.(`Retries are given back to ${count(restored, 'attempt')}.`);
  }
  const needsSpans = plan.systems.some(({ reconcile }) => reconcile) && ledger.scan(needsTries);
  await using intake = needsSpans ? await openIntake({ ...traces, warn }) : undefined;
  const { systems: spending } = await openBudgets(ledger, { plan, pace, pricing }, builtIns);
  const end = await inStage(
    ledger,
    'generate',
    [],
    { warn, intake: intake?.add, isRemote: !!remote },
    (trace, mask) => {
      const executor = remote ? remote.executor(ledger, mask) : localAdapterExecutor(folder, builtIns.adapters, mask);
      const context = { ledger, plan: ledger.plan(), executor, mask, stop, trace, intake };
      return runAttempts(context, { ...pace, pause }, spending, reporter, (unfinished) => {
        if (remote === undefined)
          refuseOpenJobs(
            ledger,
            unfinished.flatMap(({ tries }) => tries),
          );
        (remote ? remote.check : checkPrograms)([...new Set(unfinished.map(({ system }) => system))], folder);
      });
    },
  );
  await freezePrices(ledger, pricing, amend, reporter);
  return { ...end, folder: ledger.folder };
}
