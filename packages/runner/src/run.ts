import { AWAITS_BATCH, hasHalted, reportedOutage, settleTry, unjudgedLimit } from '@exgen/analysis';
import { count, listSome, type Pace, type Reporter, type TryRecord } from '@exgen/protocol';
import { advance, MAX_INTERRUPTIONS } from './attempt.ts';
import type { OpenAttempt, RunContext } from './context.ts';
import { describeTry, pauseReason, unobservedUsage, unreportedUsage } from './messages.ts';
import { countedErrors, isOpen, nextStep, type Step } from './next-step.ts';
import { hasPausedEnough, hasSpentRetries, unrestoredErrors } from './outage.ts';
import { findPending } from './pending.ts';
import { drain } from './pool.ts';
import { checkReady } from './readiness.ts';
import { Schedule } from './schedule.ts';
import type { Spending } from './spending.ts';

export interface RunEnd {
  /** `stopped`: by the user. `paused`: for the `reasons`, which need someone to act. */
  state: 'finished' | 'paused' | 'stopped';
  reasons: string[];
}

/** `check` gets the attempts that have work left before any is touched, and throws if the run cannot go on. */
export async function runAttempts(
  context: RunContext,
  pace: Pace,
  spending: Spending,
  reporter: Reporter,
  check: (unfinished: OpenAttempt[]) => void,
): Promise<RunEnd> {
  const { plan, ledger, stop } = context;
  const { pending, working } = await findPending(context, pace, spending, check);
  spending.resume();
  const attempts = [...pending.values()].map(({ attempt }) => attempt);
  const schedule = new Schedule(
    attempts,
    (system) => pace.system_concurrency[system] ?? pace.concurrency,
    (attempt) => (pace.pause === false ? '' : plan.cases.length > 1 ? attempt.case : attempt.id),
  );
  const pauses = new Map<string, string>();
  const warned = new Set<string>();
  const unobserved = new Set<string>();
  // An error of our own, such as a full disk, lets the running tries finish: they may be paid for.
  const failure = new AbortController();
  const mayStart = (): boolean => !stop.drain.aborted && !failure.signal.aborted && !spending.exhausted();
  const nextStepFor = ({ tries, system }: OpenAttempt): Step => nextStep(tries, system, plan);

  const noteError = (item: OpenAttempt, last: TryRecord, halt: boolean): void => {
    const error = {
      record: last,
      halt,
      errors: countedErrors(item.tries, plan),
      mayRetry: nextStepFor(item) === 'generate',
      outage: reportedOutage(last),
    };
    const restored = schedule.fail(item.attempt, error, performance.now());
    if (restored.length === 0) return;
    ledger.restoreRetries(restored);
    if (pauses.has(item.system.id)) return;
    pauses.set(item.system.id, pauseReason(item.system.id, last, halt ? 'halt' : 'streak'));
    reporter.warn(`Pausing the system ${item.system.id}; the others go on.`);
  };

  const work = async (item: OpenAttempt): Promise<void> => {
    using _reserved = spending.reserve(item.system.id);
    if (!(await advance(context, item, () => mayStart() && !spending.pauseOf(item.system.id)))) return;
    spending.count(item.system, item.tries);
    const last = item.tries.at(-1) as TryRecord;
    const row = settleTry(last, plan.limits);
    reporter.item(item.attempt.id, describeTry(row, last), nextStepFor(item) === 'done');
    if (row.status === 'infrastructure_error' || hasHalted(last)) noteError(item, last, hasHalted(last));
    else {
      schedule.finish(item.attempt);
      if (nextStepFor(item) === 'done') working.add(item.system.id);
      if (nextStepFor(item) === 'done') pending.delete(item.attempt.id);
    }
    if (row.reconciliation?.status === 'not_observable' && !unobserved.has(item.system.id)) {
      unobserved.add(item.system.id);
      reporter.warn(unobservedUsage(item.attempt.id, row.reconciliation));
    }
    const figure = row.status === 'completed' && unjudgedLimit(row.usage, plan.limits);
    if (!figure || warned.has(item.system.id)) return;
    warned.add(item.system.id);
    reporter.warn(unreportedUsage(item.system.id, figure));
  };

  for (const system of new Set([...pending.values()].map((item) => item.system))) await checkReady(context, system);
  reporter.begin('generate', plan.attempts.length - pending.size, plan.attempts.length);
  await drain({
    schedule,
    size: pace.concurrency,
    mayStart,
    hasRoom: (system) => spending.hasRoom(system),
    interrupt: stop.drain,
    work: ({ id }) => work(pending.get(id) as OpenAttempt).catch((error) => failure.abort(error)),
    onChange: reporter.running,
  });
  reporter.end();
  failure.signal.throwIfAborted();
  const unblamed = [...pending.values()].filter(
    (item) => pace.pause !== false && schedule.unblamed.has(item.attempt.id) && hasSpentRetries(item, plan),
  );
  for (const [system, items] of Map.groupBy(unblamed, (item) => item.system.id)) {
    if (working.has(system) && hasPausedEnough(items, plan)) continue;
    const tries = items.flatMap((item) => item.tries);
    ledger.restoreRetries(unrestoredErrors(tries, plan));
    pauses.getOrInsert(system, pauseReason(system, tries.at(-1) as TryRecord, 'unblamed'));
  }
  if (stop.drain.aborted) return { state: 'stopped', reasons: [] };

  const left = [...pending.values()].filter(({ tries, system }) => isOpen(tries, system, plan));
  if (left.length === 0) return { state: 'finished', reasons: [] };
  const unknown = left.filter((item) => nextStepFor(item) === 'recover').map(({ attempt }) => attempt.id);
  const unsettled = `"recover" has not settled ${count(unknown.length, 'attempt')}, so no new try is made: ${listSome(unknown)}.`;
  const lost = left.filter(({ tries }) => keepsBeingInterrupted(tries)).map(({ attempt }) => attempt.id);
  const interrupted = `${MAX_INTERRUPTIONS} tries in a row lost their worker or filled the disk. Check the memory and the free space for: ${listSome(lost)}.`;
  const waiting = left.filter(({ tries }) =>
    tries.slice(-1).some((last) => settleTry(last, plan.limits).reason === AWAITS_BATCH),
  );
  return {
    state: 'paused',
    reasons: [
      ...pauses.values(),
      [...new Set(left.flatMap(({ system }) => spending.pauseOf(system.id) ?? []))],
      spending.exhausted() ?? [],
      unknown.length > 0 ? unsettled : [],
      lost.length > 0 ? interrupted : [],
      waiting.length > 0 ? `Batch files have no reply yet for ${count(waiting.length, 'attempt')}.` : [],
    ].flat(),
  };
}

function keepsBeingInterrupted(tries: readonly TryRecord[]): boolean {
  return (
    tries.length - 1 - tries.findLastIndex(({ endings }) => endings[0]?.fault !== 'interrupted') >= MAX_INTERRUPTIONS
  );
}
