import { attemptsWithTries, hasHalted, settleTry, unjudgedLimit } from '@exgen/analysis';
import { count, listSome, type Pace, type PlannedSystem, type Reporter, type TryRecord } from '@exgen/protocol';
import { advance, closeAfterCrash, MAX_INTERRUPTIONS } from './attempt.ts';
import type { OpenAttempt, RunContext } from './context.ts';
import { describeTry, pauseReason, unobservedUsage, unreportedUsage } from './messages.ts';
import { countedErrors, isInfrastructureError, isOpen, nextStep, type Step } from './next-step.ts';
import { drain } from './pool.ts';
import { checkReady } from './readiness.ts';
import { Schedule } from './schedule.ts';
import { Spending } from './spending.ts';

export interface RunEnd {
  /** `stopped`: by the user. `paused`: for the `reasons`, which need someone to act. */
  state: 'finished' | 'paused' | 'stopped';
  reasons: string[];
}

/** `check` gets the attempts that have work left before any is touched, and throws if the run cannot go on. */
export async function runAttempts(
  context: RunContext,
  pace: Pace,
  reporter: Reporter,
  check: (unfinished: OpenAttempt[]) => void,
): Promise<RunEnd> {
  const { plan, ledger, stop } = context;
  const spending = new Spending(pace.budget);
  const pending = await findPending(context, spending, check);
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
    };
    const restored = schedule.fail(item.attempt, error, performance.now());
    if (restored.length === 0) return;
    ledger.restoreRetries(restored);
    if (pauses.has(item.system.id)) return;
    pauses.set(item.system.id, pauseReason(item.system.id, last, halt));
    reporter.warn(`Pausing the system ${item.system.id}; the others go on.`);
  };

  const work = async (item: OpenAttempt): Promise<void> => {
    if (!(await advance(context, item, mayStart))) return;
    spending.count(item.tries);
    const last = item.tries.at(-1) as TryRecord;
    const row = settleTry(last, plan.limits);
    reporter.item(item.attempt.id, describeTry(row, last), nextStepFor(item) === 'done');
    if (row.status === 'infrastructure_error' || hasHalted(last)) noteError(item, last, hasHalted(last));
    else {
      schedule.finish(item.attempt);
      if (nextStepFor(item) === 'done') pending.delete(item.attempt.id);
    }
    if (row.reconciliation?.status === 'not_observable' && !unobserved.has(item.system.id)) {
      unobserved.add(item.system.id);
      reporter.warn(unobservedUsage(item.attempt.id, row.reconciliation));
    }
    const unjudged = row.status === 'completed' ? unjudgedLimit(row.usage, plan.limits) : undefined;
    const figure = unjudged ?? unjudgedLimit(row.usage, pace.budget);
    if (!['completed', 'failed'].includes(row.status) || !figure || warned.has(item.system.id)) return;
    warned.add(item.system.id);
    reporter.warn(unreportedUsage(item.system.id, figure, figure === unjudged));
  };

  for (const system of new Set([...pending.values()].map((item) => item.system))) await checkReady(context, system);
  reporter.begin('generate', plan.attempts.length - pending.size, plan.attempts.length);
  await drain({
    schedule,
    size: pace.concurrency,
    mayStart,
    interrupt: stop.drain,
    work: ({ id }) => work(pending.get(id) as OpenAttempt).catch((error) => failure.abort(error)),
    onChange: reporter.running,
  });
  reporter.end();
  failure.signal.throwIfAborted();
  if (stop.drain.aborted) return { state: 'stopped', reasons: [] };

  const left = [...pending.values()].filter(({ tries, system }) => isOpen(tries, system, plan));
  if (left.length === 0) return { state: 'finished', reasons: [] };
  const unknown = left.filter((item) => nextStepFor(item) === 'recover').map(({ attempt }) => attempt.id);
  const unsettled = `"recover" has not settled ${count(unknown.length, 'attempt')}, so no new try is made: ${listSome(unknown)}.`;
  const lost = left.filter(({ tries }) => keepsBeingInterrupted(tries)).map(({ attempt }) => attempt.id);
  const interrupted = `${MAX_INTERRUPTIONS} tries in a row lost their worker or filled the disk. Check the memory and the free space for: ${listSome(lost)}.`;
  return {
    state: 'paused',
    reasons: [
      ...pauses.values(),
      spending.exhausted() ?? [],
      unknown.length > 0 ? unsettled : [],
      lost.length > 0 ? interrupted : [],
    ].flat(),
  };
}

function keepsBeingInterrupted(tries: readonly TryRecord[]): boolean {
  return (
    tries.length - 1 - tries.findLastIndex(({ endings }) => endings[0]?.fault !== 'interrupted') >= MAX_INTERRUPTIONS
  );
}

/** By attempt id, in the order in which to take them. */
async function findPending(
  context: RunContext,
  spending: Spending,
  check: (unfinished: OpenAttempt[]) => void,
): Promise<Map<string, OpenAttempt>> {
  const { plan, ledger } = context;
  const systems = new Map(plan.systems.map((system) => [system.id, system]));
  const byPlace = new Array<OpenAttempt | undefined>(plan.attempts.length);
  ledger.scan((scan) => {
    for (const [attempt, tries, place] of attemptsWithTries(scan)) {
      const system = systems.get(attempt.system) as PlannedSystem;
      spending.count(tries);
      if (nextStep(tries, system, plan) !== 'done' || tries.some((each) => ledger.files.hasOutput(each)))
        byPlace[place] = { attempt, system, tries };
    }
  });
  const unfinished = byPlace.filter((work) => work !== undefined);
  ledger.requireAllRecorded(unfinished.map(({ attempt, tries }) => [attempt.id, tries]));
  // First, since a secret whose variable is not set could not be masked in what a crash left behind.
  check(unfinished);
  const pending: (OpenAttempt & { errors: number })[] = [];
  for (const work of unfinished) {
    await closeAfterCrash(context, work);
    // A try that a worker may have finished goes first.
    const errors =
      work.tries.at(-1)?.endings.length === 0
        ? -1
        : work.tries.filter((each) => isInfrastructureError(each, plan.limits)).length;
    if (nextStep(work.tries, work.system, plan) !== 'done') pending.push({ ...work, errors });
  }
  // Attempts that always fail go last, or they would pause their system on every resume before the others had a turn.
  return new Map(pending.sort((a, b) => a.errors - b.errors).map((work) => [work.attempt.id, work]));
}
