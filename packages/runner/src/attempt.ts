import { hasDelivered, settleTry } from '@exgen/analysis';
import { type LedgerWriter, tryPath } from '@exgen/ledger';
import { killTagged, type Mask } from '@exgen/process';
import {
  type AdapterRequest,
  type Grant,
  type Plan,
  type PlannedAttempt,
  type PlannedSystem,
  PROTOCOL_VERSION,
  publicCase,
  type Stop,
  type TryRecord,
} from '@exgen/protocol';
import type { Intake, Trace } from '@exgen/telemetry';
import { type AdapterExecutor, type Seat, tagOf } from './executor.ts';
import { freezeOutput } from './freeze.ts';
import { isOpen, nextStep, type Step } from './next-step.ts';
import { observeTrace } from './reconcile.ts';

/** A `recover` may have files to fetch, so it gets this long even under a short wall-time limit. */
const LEAST_RECOVER_MS = 60_000;

/** An attempt whose worker is lost so often in a row may be the cause, and waits for `resume`. */
export const MOST_LOST_TRIES = 5;

export interface Bench {
  ledger: LedgerWriter;
  plan: Plan;
  executor: AdapterExecutor;
  mask: Mask;
  stop: Stop;
  trace: Trace;
  /** Needed when a system has `reconcile`. */
  intake?: Intake;
}

export interface Work {
  attempt: PlannedAttempt;
  system: PlannedSystem;
  /** Grows as tries are made. */
  tries: TryRecord[];
  /** Where the last try still runs, or has left its result. */
  seat?: Seat;
  lostTries?: number;
}

/** Of a try that a worker was given, and whose end is not recorded. */
export function grantOf(ledger: LedgerWriter, record: TryRecord): Grant | undefined {
  return record.endings.length === 0 ? ledger.grantOf(tryPath(record)) : undefined;
}

/** Closes what a killed runner left open of an attempt's last try. */
export async function closeAfterCrash(bench: Bench, work: Work): Promise<void> {
  const { ledger, plan } = bench;
  const last = work.tries.at(-1);
  if (!last) return;
  const grant = grantOf(ledger, last);
  work.seat = grant && bench.executor.rejoin?.(grant);
  if (work.seat) return;
  if (last.endings.length === 0 || nextStep(work.tries, work.system, plan) === 'recover') {
    await killTagged(tagOf(ledger.files.outputFolder(last)));
  }
  if (last.endings.length === 0) {
    await ledger.endCall(last, 'generate', {
      fault: 'interrupted',
      detail: 'The runner died.',
      response: null,
      wall_time_ms: null,
      log: '',
    });
  }
  await collect(bench, work, last);
}

/**
 * Takes an attempt as far as it can go now: it settles a try that was cut off, and makes one new one, or more if their
 * workers are lost. False when it could do nothing.
 */
export async function advance(bench: Bench, work: Work, mayGenerate: () => boolean): Promise<boolean> {
  const hasCalled = await callAdapter(bench, work, mayGenerate);
  if (nextStep(work.tries, work.system, bench.plan) !== 'reconcile') return hasCalled;
  await observeTrace(bench, work.tries);
  return true;
}

async function callAdapter(bench: Bench, work: Work, mayGenerate: () => boolean): Promise<boolean> {
  const { ledger, plan, executor, stop } = bench;
  const { attempt, system, tries } = work;
  const needs = (step: Step): boolean => nextStep(tries, system, plan) === step;
  const recover = async (record: TryRecord): Promise<void> => {
    const seat = await executor.reserve(system, plan.isolation, stop.cancel);
    if (seat) await call(bench, work, record, 'recover', seat);
  };
  const cutOff = tries.at(-1);
  let hasCalled = false;
  if (cutOff && (work.seat || needs('recover'))) {
    await (work.seat ? call(bench, work, cutOff, 'generate', work.seat) : recover(cutOff));
    hasCalled = true;
    if (settleTry(cutOff, plan.limits).status === 'infrastructure_error') return true;
  }
  for (work.lostTries = 0; work.lostTries < MOST_LOST_TRIES && needs('generate') && mayGenerate(); work.lostTries++) {
    const seat = await executor.reserve(system, plan.isolation, stop.drain);
    // The budget may have been reached during the wait.
    if (!seat || !mayGenerate()) {
      seat?.release?.();
      break;
    }
    const record = await ledger.startTry(attempt.id, tries.length + 1, seat.grant);
    tries.push(record);
    await call(bench, work, record, 'generate', seat);
    hasCalled = true;
    if (needs('recover') && !stop.cancel.aborted) await recover(record);
    if (record.endings[0]?.fault !== 'interrupted') break;
  }
  return hasCalled;
}

function call(
  bench: Bench,
  work: Work,
  record: TryRecord,
  operation: AdapterRequest['operation'],
  seat: Seat,
): Promise<void> {
  const { ledger, plan, stop } = bench;
  const { attempt, system } = work;
  const attributes = {
    'exgen.attempt': attempt.id,
    'exgen.system': system.id,
    'exgen.try': record.number,
    'exgen.operation': operation,
  };
  const inSpan = async ({ log, traceparent, set, fail }: Trace): Promise<void> => {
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
      ...ledger.files.lendFolders(record),
    };
    const limit = plan.limits.wall_time_ms;
    const timeout_ms = limit && operation === 'recover' ? Math.max(limit, LEAST_RECOVER_MS) : limit;
    const traces_endpoint = system.reconcile && bench.intake?.endpoint;
    if (system.reconcile) ledger.addTraceparent(record, traceparent);
    log.info('try started');
    const called = await seat.call(
      { system, request, isolation: plan.isolation, timeout_ms, traceparent, traces_endpoint },
      stop.cancel,
    );
    // The try stays open, and `resume` follows it up.
    if (!called) return;
    const { refusal, ...ended } = called;
    // First, or a crash in between would leave an empty folder to be taken for the candidate.
    if (refusal !== undefined && !record.candidate && hasDelivered({ ...record, endings: [{ operation, ...ended }] }))
      await ledger.addCandidate(record, { digest: null, missing: [], refusal });
    await ledger.endCall(record, operation, ended);
    await collect(bench, work, record);
    seat.release?.();
    // As the adapter left it: the look at its trace comes after this span.
    const { status, reason } = settleTry({ ...record, trace: undefined }, plan.limits);
    set({ 'exgen.status': status });
    if (status === 'infrastructure_error' || ended.fault) fail(ended.fault ?? status);
    log.info({ status, reason, detail: ended.detail ?? ended.response?.message }, 'try ended');
  };
  // In a trace of its own, a span is known to be this try's even when its parent never comes.
  return bench.trace.child('try', attributes, inSpan, { isRoot: system.reconcile });
}

async function collect(
  { ledger, plan, mask }: Bench,
  { attempt, system, tries }: Work,
  record: TryRecord,
): Promise<void> {
  // A later `recover` gets the same output folder.
  const isKept = nextStep(tries, system, plan) === 'recover';
  if (isKept) ledger.files.maskOutput(record, mask);
  else await freezeOutput(ledger, record, plan.task, mask);
  const needsAdapter = isOpen(tries, system, plan) && nextStep(tries, system, plan) !== 'reconcile';
  if (!needsAdapter) await ledger.files.closeState(attempt.id, mask);
  // Last, since `resume` takes an attempt without output for one that needs none of this.
  if (!isKept) await ledger.files.discardOutput(record);
}
