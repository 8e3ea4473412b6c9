import {
  type BuiltIns,
  type Case,
  changedKeys,
  type Overrides,
  type Plan,
  type Planned,
  type PlannedCase,
  type PlannedEvaluator,
  planDigest,
  type Replanned,
} from '@exgen/protocol';
import { changesSince } from './changes.ts';
import { makePlan, planBuiltInEvaluator } from './plan.ts';

/** What the planner reads of a run. A ledger has it all. */
interface ExistingRun {
  plan(): Plan;
  case(id: string): Case;
  overrides(): Overrides;
}

interface ReplanOptions {
  /** Without it, an evaluator that only an upgrade of exgen changed stays as it was. */
  amend?: boolean;
  /** In place of those that the run remembers. */
  overrides?: Overrides;
  /** Added to the overrides. */
  set?: readonly string[];
}

/** Plans a run's config again, and lists what differs from the run's plan. */
export function replan(run: ExistingRun, config: string, builtIns: BuiltIns, options: ReplanOptions = {}): Replanned {
  const { amend, set, overrides: base = run.overrides() } = options;
  const overrides = set ? { ...base, set: [...(base.set ?? []), ...set] } : base;
  const before = run.plan();
  const planned = makePlan(config, builtIns, { overrides, before });
  const evaluators = planned.plan.evaluators.map((now) => {
    const old = before.evaluators.find(({ id }) => id === now.id);
    return !amend && old?.declared_digest === now.declared_digest && old.digest !== now.digest ? old : now;
  });
  const plan = withEvaluators({ ...planned.plan, cases: keepDigests(run, planned) }, evaluators);
  return { ...planned, plan, overrides, changes: changesSince(before, { ...planned, plan }, (id) => run.case(id)) };
}

/** The run's own plan, with its built-in evaluators as this exgen has them. For a run whose config is elsewhere. */
export function upgradePlan(run: ExistingRun, builtIns: BuiltIns): Pick<Replanned, 'plan' | 'changes'> {
  const before = run.plan();
  const evaluators = before.evaluators.map((each) =>
    each.evaluator ? planBuiltInEvaluator(each.evaluator.name, builtIns, each) : each,
  );
  const plan = withEvaluators(before, evaluators);
  return { plan, changes: changesSince(before, { plan, cases: [] }, (id) => run.case(id)) };
}

/** A case of which only the visibility changed is the same case. */
function keepDigests(run: ExistingRun, { plan, cases }: Planned): PlannedCase[] {
  const digests = new Map(run.plan().cases.map(({ id, digest }) => [id, digest]));
  return plan.cases.map((each, at) => {
    const digest = digests.get(each.id) ?? each.digest;
    const isSame = digest === each.digest || changedKeys(run.case(each.id), cases[at] ?? {}).join() === 'visibility';
    return isSame ? { ...each, digest } : each;
  });
}

function withEvaluators(plan: Plan, evaluators: PlannedEvaluator[]): Plan {
  return { ...plan, evaluators, digest: planDigest({ ...plan, evaluators }) };
}
