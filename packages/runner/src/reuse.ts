import { basename, resolve } from 'node:path';
import { findRun, hasWriter, type Inheritance, Ledger } from '@exgen/ledger';
import {
  type BuiltIns,
  count,
  digestJson,
  ExgenError,
  findBuiltIn,
  type Identity,
  listSome,
  type Plan,
  type PlanChange,
  type Planned,
  publicCase,
  type Reporter,
  type TryRecord,
} from '@exgen/protocol';
import { isOpen } from './next-step.ts';
import { refuseOpenJobs } from './remote.ts';

const MOST_CHANGES_LISTED = 50;

/** What `--reuse` will save, and what it cannot. */
export interface ReuseOutline {
  run: string;
  /** Finished attempts that are taken over. */
  finished: number;
  /** Attempts whose tries are taken over, and that go on from there. */
  unfinished: number;
  /** Why attempts of the earlier run that this plan also has are run again. */
  lost: string[];
}

export interface PlannedReuse {
  inheritance: Inheritance;
  outline: ReuseOutline;
  /** The attempts that still need a try, and their systems. */
  attemptsLeft: Plan['attempts'];
  systemsLeft: Plan['systems'];
}

export function describeReuse({ run, finished, unfinished, lost }: ReuseOutline, { attempts }: Plan): string {
  const begun = unfinished > 0 ? `, ${unfinished} of which it had begun` : '';
  return [
    `From the run ${run}: ${count(finished, 'finished attempt')}. To run: ${count(attempts.length - finished, 'attempt')}${begun}.`,
    ...lost.map((why) => `Not reused: ${why}.`),
  ].join('\n');
}

export function openEarlierRun(run: string | undefined): Ledger | undefined {
  if (run === undefined) return undefined;
  const folder = findRun(run);
  if (hasWriter(folder))
    throw new ExgenError('environment', `exgen is still working on the run ${run}. Reuse it when that has ended.`);
  return new Ledger(folder);
}

/** For a command that picks up an existing run: flags that the plan's digest would not notice, and that could cost money. */
export function checkRepeatedFlags(
  ledger: Ledger,
  { reuse, set = [] }: { reuse?: string; set?: string[] },
  reporter: Reporter,
): void {
  const { id } = ledger.info;
  if (reuse !== undefined && !ledger.reuses().some(({ run }) => run === earlierRunId(reuse)))
    throw new ExgenError(
      'input',
      `The run ${id} exists already, and did not grow from ${reuse}. Name a new run with --id, or leave out --reuse to go on with this one.`,
    );
  const keys = (settings: string[]): Set<string> => new Set(settings.map((each) => each.replace(/=.*/s, '')));
  const dropped = [...keys(ledger.overrides().set ?? []).difference(keys(set))];
  if (dropped.length > 0)
    reporter.warn(`The run ${id} had --set for ${listSome(dropped)}. Without that flag, the config counts.`);
}

/** A run keeps its id when its folder is renamed. Of one that is gone, only the name of the folder is left. */
function earlierRunId(run: string): string {
  try {
    using ledger = new Ledger(findRun(run));
    return ledger.info.id;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return basename(resolve(run));
  }
}

/**
 * Every attempt that would get the same request is taken over with all its tries, whatever became of them: choosing by
 * outcome would sample failures again. One that was not finished goes on as `resume` would.
 */
export async function planReuse(
  from: Ledger,
  planned: Planned,
  planChanges: readonly PlanChange[],
  builtIns: BuiltIns,
  redoDamaged = false,
): Promise<PlannedReuse> {
  const { plan } = planned;
  const records = from.records();
  const earlier = records.plan;
  const changes = planChanges.map(({ message }) => message);
  const tried = plan.attempts.filter(({ id }) => records.tries.has(id));
  const changeBlocker = reuseBlockers(from, earlier, planned);
  const unchanged = plan.attempts.filter((attempt) => !changeBlocker(attempt));
  const damaged = findDamaged(from, new Map(unchanged.map(({ id }) => [id, records.tries.get(id) ?? []])), redoDamaged);
  if (damaged.size > 0) changes.unshift(`${count(damaged.size, 'attempt')} with a damaged candidate: generated again`);
  const blocker: typeof changeBlocker = (attempt) =>
    damaged.has(attempt.id) ? 'the candidate is damaged' : changeBlocker(attempt);
  const taken = tried.filter((attempt) => !blocker(attempt));
  const systems = new Map(plan.systems.map((system) => [system.id, system]));
  const attempts = new Set(taken.map(({ id }) => id));
  refuseOpenJobs(
    from,
    taken.flatMap(({ id }) => records.tries.get(id) ?? []),
  );
  const attemptsLeft = plan.attempts.filter(
    ({ id, system }) =>
      !attempts.has(id) || isOpen(records.tries.get(id) ?? [], systems.get(system) ?? { supports: [] }, plan),
  );
  const finished = plan.attempts.length - attemptsLeft.length;
  const busy = new Set(attemptsLeft.map(({ system }) => system));

  const digests = new Map(earlier.cases.map(({ id, digest }) => [id, digest]));
  const cases = new Set(plan.cases.filter(({ id, digest }) => digests.get(id) === digest).map(({ id }) => id));
  // An amendment may have been undone since, so an earlier identity counts too, if the one in force does not fit.
  const known = [...records.identities, ...from.identities().reverse()];
  const identities = earlier.task === plan.task ? await sameIdentities(known, plan, builtIns) : [];
  const more = changes.length > MOST_CHANGES_LISTED ? [`and ${changes.length - MOST_CHANGES_LISTED} more`] : [];
  const reuse = {
    run: from.info.id,
    started_at: from.info.started_at,
    attempts: taken.length,
    changes: [...changes.slice(0, MOST_CHANGES_LISTED), ...more],
    amendments: records.amendments.flatMap((amendment) => amendment.changes),
    ...(damaged.size > 0 && { damaged: damaged.size }),
  };
  const lost = [...Map.groupBy(tried, blocker)].flatMap(([why, attempts]) =>
    why
      ? `${count(attempts.length, 'attempt')} (${listSome(
          attempts.map(({ id }) => id),
          3,
        )}), since ${why}`
      : [],
  );
  return {
    inheritance: { from, reuse, attempts, identities, cases },
    outline: { run: from.info.id, finished, unfinished: taken.length - finished, lost },
    attemptsLeft,
    systemsLeft: plan.systems.filter(({ id }) => busy.has(id)),
  };
}

/** Damage must not spread. To generate such attempts again is a second chance for them, so the user must ask for it. */
function findDamaged(from: Ledger, tries: ReadonlyMap<string, TryRecord[]>, isAllowed: boolean): Set<string> {
  from.requireAllRecorded(tries);
  const damaged = [...tries.values()]
    .flat()
    .filter((each) => each.candidate?.digest && !from.intactCandidate(each, each.candidate.digest));
  if (damaged.length > 0 && !isAllowed) throw from.damagedCandidates(damaged);
  return new Set(damaged.map(({ attempt_id }) => attempt_id));
}

/** Says why the earlier run's attempt of the same id answers another request. */
function reuseBlockers(
  from: Ledger,
  earlier: Plan,
  { plan, cases }: Planned,
): (attempt: Plan['attempts'][number]) => string | undefined {
  const design = (['task', 'seed', 'limits'] as const).find(
    (key) => digestJson(earlier[key]) !== digestJson(plan[key]),
  );
  const known = new Set(earlier.cases.map(({ id }) => id));
  const seen = (each: Planned['cases'][number]): string => digestJson(publicCase(each, plan.task));
  const sameCases = new Set(
    cases.filter((each) => known.has(each.id) && seen(from.case(each.id)) === seen(each)).map(({ id }) => id),
  );
  const sameSystems = new Set(
    plan.systems.filter(({ digest }) => earlier.systems.some((old) => old.digest === digest)).map(({ id }) => id),
  );
  return (attempt) => {
    if (design) return `the ${design} changed`;
    if (!sameSystems.has(attempt.system)) return `the system ${attempt.system} changed`;
    return sameCases.has(attempt.case) ? undefined : 'a public field of the case changed';
  };
}

/** For each evaluator, the first that the new run would use here. Its verdicts stand: growing buys no second chance. */
async function sameIdentities(identities: readonly Identity[], plan: Plan, builtIns: BuiltIns): Promise<Identity[]> {
  const same: Identity[] = [];
  for (const identity of identities) {
    const evaluator = plan.evaluators.find(({ digest }) => digest === identity.evaluator.digest);
    if (!evaluator || identity.isolation !== plan.isolation || same.some((each) => each.evaluator === evaluator))
      continue;
    const here = await findBuiltIn(builtIns, evaluator)?.toolVersions?.(Object.keys(identity.toolchains));
    if (Object.entries(identity.toolchains).every(([tool, version]) => (here?.[tool] ?? version) === version))
      same.push({ ...identity, evaluator });
  }
  return same;
}
