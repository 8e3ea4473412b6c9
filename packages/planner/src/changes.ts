import {
  type Case,
  changedKeys,
  describeChanges,
  type Plan,
  type PlanChange,
  type Planned,
  type PlannedEvaluator,
  type PlannedSystem,
} from '@exgen/protocol';

type Part = { id: string; digest: string };

/** How `now` differs from the plan of a run. `caseBefore` reads a case as the run has it. */
export function changesSince(
  before: Plan,
  now: Pick<Planned, 'plan' | 'cases'>,
  caseBefore: (id: string) => Case,
): PlanChange[] {
  const { plan } = now;
  const cases = new Map(now.cases.map((each) => [each.id, each]));
  const generation = [
    ...describeChanges(before, plan, '', ['task', 'repetitions', 'seed', 'retries']),
    ...describeChanges(before.limits, plan.limits, 'limits.'),
    ...parts('case', before.cases, plan.cases, ({ id }) => changedKeys(caseBefore(id), cases.get(id) ?? {})),
    ...parts('system', before.systems, plan.systems, programChanges),
  ];
  const evaluation = [
    ...describeChanges(before, plan, '', ['isolation']),
    ...parts('evaluator', before.evaluators, plan.evaluators, programChanges),
    ...describeChanges(before.analysis, plan.analysis, 'analysis.'),
  ];
  return [
    ...generation.map((message) => ({ amendable: false, message })),
    ...evaluation.map((message) => ({ amendable: true, message })),
  ];
}

function parts<T extends Part>(
  kind: string,
  before: readonly T[],
  now: readonly T[],
  what: (before: T, now: T) => string[],
): string[] {
  const [earlier, current] = [before, now].map((list) => new Map(list.map((part) => [part.id, part])));
  const removed = before.filter(({ id }) => !current?.has(id)).map(({ id }) => `the ${kind} ${id} was removed`);
  const others = now.flatMap((part) => {
    const old = earlier?.get(part.id);
    if (!old) return `the ${kind} ${part.id} was added`;
    return old.digest === part.digest ? [] : `the ${kind} ${part.id} changed (${what(old, part).join(', ')})`;
  });
  return [...removed, ...others];
}

function programChanges(before: PlannedSystem | PlannedEvaluator, now: PlannedSystem | PlannedEvaluator): string[] {
  return [
    ...changedKeys(before, now, ['version', 'command', 'env', 'secrets', 'supports', 'reconcile']),
    ...changedKeys(before, now, ['adapter', 'evaluator']).map((key) => `the built-in ${key} or its version`),
    ...changedKeys(before.parameters, now.parameters).map((key) => `parameters.${key}`),
    // An amendment is published, so an absolute path is cut to its last part.
    ...changedKeys(before.files, now.files).map((path) => `the content of ${path.replace(/^\/.*\/(?=.)/, '')}`),
  ];
}
