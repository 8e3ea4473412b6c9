import { AWAITS_BATCH, settleTry } from '@exgen/analysis';
import { failedCall, killTagged } from '@exgen/process';
import { type AdapterRequest, PROTOCOL_VERSION, publicCase, type TryRecord } from '@exgen/protocol';
import type { CallAdapter } from './adapter-call.ts';
import type { OpenAttempt, RunContext } from './context.ts';
import { processTag } from './executor.ts';
import { freezeOutput } from './freeze.ts';
import { isOpen, nextStep, type Step } from './next-step.ts';
import { observeTrace } from './reconcile.ts';
import { recorded } from './recorded.ts';
import { hasOpenJob } from './remote.ts';
import { traced } from './traced.ts';

/** A `recover` may have files to fetch, so it gets this long even under a short wall-time limit. */
const MIN_RECOVER_MS = 60_000;

/** An attempt that is interrupted so often in a row may be the cause, and waits for `resume`. */
export const MAX_INTERRUPTIONS = 5;

/** Closes what a killed runner left open of an attempt's last try, unless another machine has it. */
export async function closeAfterCrash(context: RunContext, open: OpenAttempt): Promise<void> {
  const { ledger, plan, executor } = context;
  const last = open.tries.at(-1);
  if (!last || (executor.whenFree && hasOpenJob(ledger, last))) return;
  if (last.endings.length === 0 || nextStep(open.tries, open.system, plan) === 'recover')
    await killTagged(processTag(ledger.files.outputFolder(last)));
  if (last.endings.length === 0) await ledger.endCall(last, 'generate', failedCall('interrupted', 'The runner died.'));
  await collectFiles(context, open, last);
}

/**
 * Takes an attempt as far as it can go now: it settles a try that was cut off, and makes one new one, or more if they
 * are interrupted. False when it could do nothing.
 */
export async function advance(context: RunContext, open: OpenAttempt, mayGenerate: () => boolean): Promise<boolean> {
  const { ledger, plan, executor, stop } = context;
  const { attempt, system, tries } = open;
  const needs = (step: Step): boolean => nextStep(tries, system, plan) === step;
  const status = (record: TryRecord): string => settleTry(record, plan.limits).status;
  const finishTry = async (record: TryRecord): Promise<TryRecord> => {
    if (record.endings.length === 0) await callAdapter(context, open, record, 'generate');
    for (let calls = 0; calls < MAX_INTERRUPTIONS && needs('recover') && !stop.cancel.aborted; calls++) {
      if ((await callAdapter(context, open, record, 'recover'))?.fault !== 'interrupted') break;
    }
    return record;
  };
  const newTry = async (): Promise<TryRecord | undefined> => {
    // The budget may have been reached during a wait for room.
    if (!mayGenerate()) return undefined;
    const record = await ledger.startTry(attempt.id, tries.length + 1);
    tries.push(record);
    return finishTry(record);
  };

  const cutOff = tries.at(-1);
  const settled = cutOff && (cutOff.endings.length === 0 || needs('recover')) ? await finishTry(cutOff) : undefined;
  // The schedule decides when an error is retried.
  if (settled && status(settled) === 'infrastructure_error') return true;
  let made = 0;
  while (made < MAX_INTERRUPTIONS && needs('generate') && mayGenerate()) {
    const record = await (executor.whenFree ? executor.whenFree(system, newTry) : newTry());
    if (record) made++;
    if (!record || status(record) !== 'interrupted' || settleTry(record, plan.limits).reason === AWAITS_BATCH) break;
  }
  if (!needs('reconcile')) return made > 0 || settled !== undefined;
  await observeTrace(context, tries);
  return true;
}

function callAdapter(
  context: RunContext,
  open: OpenAttempt,
  record: TryRecord,
  operation: AdapterRequest['operation'],
): ReturnType<CallAdapter> {
  const { ledger, plan, executor, trace, stop, intake } = context;
  const { attempt, system } = open;
  const request: AdapterRequest = {
    protocol: PROTOCOL_VERSION,
    operation,
    attempt_id: attempt.id,
    task: plan.task,
    repetition: attempt.repetition,
    seed: attempt.seed,
    case: publicCase(ledger.case(attempt.case), plan.task),
    limits: plan.limits,
    parameters: system.parameters,
    ...ledger.files.makeAdapterFolders(record),
  };
  ledger.files.unmask(record, context.mask);
  const limit = plan.limits.wall_time_ms;
  const timeout_ms = limit && operation === 'recover' ? Math.max(limit, MIN_RECOVER_MS) : limit;
  const traces_endpoint = system.reconcile && intake?.endpoint;
  const call = traced(trace, collected(context, open, recorded(ledger, executor.call)));
  return call({ record, system, request, isolation: plan.isolation, timeout_ms, traces_endpoint }, stop.cancel);
}

function collected(context: RunContext, open: OpenAttempt, call: CallAdapter): CallAdapter {
  return async (job, signal) => {
    const ended = await call(job, signal);
    if (ended) await collectFiles(context, open, job.record);
    return ended;
  };
}

async function collectFiles(
  { ledger, plan, mask }: RunContext,
  { attempt, system, tries }: OpenAttempt,
  record: TryRecord,
): Promise<void> {
  // A later `recover` gets the same output folder.
  const isKept = nextStep(tries, system, plan) === 'recover';
  if (!isKept) await freezeOutput(ledger, record, plan.task, mask);
  const needsAdapter = isOpen(tries, system, plan) && nextStep(tries, system, plan) !== 'reconcile';
  ledger.files.mask(record, mask, needsAdapter);
  if (!needsAdapter) await ledger.files.closeState(attempt.id);
  // Last, since `resume` takes an attempt without output for one that needs none of this.
  if (!isKept) await ledger.files.discardOutput(record);
}
