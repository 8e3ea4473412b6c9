import { attemptsWithTries } from '@exgen/analysis';
import type { Pace, PlannedSystem } from '@exgen/protocol';
import { closeAfterCrash } from './attempt.ts';
import type { OpenAttempt, RunContext } from './context.ts';
import { isInfrastructureError, nextStep } from './next-step.ts';
import { hasPausedEnough, hasSpentRetries, unrestoredErrors } from './outage.ts';
import type { Spending } from './spending.ts';

/** The open attempts by id, in the order in which to take them, and the systems that have given a result. */
export async function findPending(
  context: RunContext,
  { pause }: Pace,
  spending: Spending,
  check: (unfinished: OpenAttempt[]) => void,
): Promise<{ pending: Map<string, OpenAttempt>; working: Set<string> }> {
  const { plan, ledger } = context;
  const systems = new Map(plan.systems.map((system) => [system.id, system]));
  const byPlace = new Array<OpenAttempt | undefined>(plan.attempts.length);
  const working = new Set<string>();
  const spent: (OpenAttempt & { place: number })[] = [];
  ledger.scan((scan) => {
    for (const [attempt, tries, place] of attemptsWithTries(scan)) {
      const system = systems.get(attempt.system) as PlannedSystem;
      spending.count(system, tries);
      const isDone = nextStep(tries, system, plan) === 'done';
      if (hasSpentRetries({ attempt, system, tries }, plan)) spent.push({ attempt, system, tries, place });
      else if (isDone) working.add(system.id);
      if (!isDone || tries.some((each) => ledger.files.hasOutput(each))) byPlace[place] = { attempt, system, tries };
    }
  });
  const givenUp = [...Map.groupBy(spent, ({ system }) => system).values()]
    .filter((items) => pause !== false && hasPausedEnough(items, plan))
    .flat();
  for (const item of givenUp) byPlace[item.place] = item;
  const unfinished = byPlace.filter((work) => work !== undefined);
  ledger.requireAllRecorded(unfinished.map(({ attempt, tries }) => [attempt.id, tries]));
  // First, since a secret whose variable is not set could not be masked in what a crash left behind.
  check(unfinished);
  for (const { tries } of givenUp) ledger.restoreRetries(unrestoredErrors(tries, plan));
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
  pending.sort((a, b) => a.errors - b.errors);
  return { pending: new Map(pending.map((work) => [work.attempt.id, work])), working };
}
