import { type Case, digestJson, type Plan, type PlannedEvaluator, type PlannedSystem } from '@exgen/protocol';
import type { Planned } from './plan.ts';

export interface Change {
  /** Whether it leaves the candidates valid, so that an amendment can adopt it. */
  amendable: boolean;
  message: string;
}

type Part = { id: string; digest: string };

/** How `now` differs from the plan of a run. `caseBefore` reads a case as the run has it. */
export function changesSince(
  before: Plan,
  now: Pick<Planned, 'plan' | 'cases'>,
  caseBefore: (id: string) => Case,
): Change[] {
  const { plan } = now;
  const cases = new Map(now.cases.map((each) => [each.id, each]));
  const generation = [
    ...settings(before, plan, ['task', 'repetitions', 'seed', 'retries']),
    ...settings(before.limits, plan.limits, undefined, 'limits.'),
    ...parts('case', before.cases, plan.cases, ({ id }) => changedKeys(caseBefore(id), cases.get(id) ?? {})),
    ...parts('system', before.systems, plan.systems, programChanges),
  ];
  const evaluation = [
    ...settings(before, plan, ['isolation']),
    ...parts('evaluator', before.evaluators, plan.evaluators, programChanges),
    ...settings(before.analysis, plan.analysis, undefined, 'analysis.'),
  ];
  return [
    ...generation.map((message) => ({ amendable: false, message })),
    ...evaluation.map((message) => ({ amendable: true, message })),
  ];
}

function settings<T extends object>(before: T, now: T, keys?: readonly string[], prefix = ''): string[] {
  const show = (owner: T, key: string): string => JSON.stringify(Reflect.get(owner, key)) ?? 'not set';
  return changedKeys(before, now, keys).map(
    (key) => `${prefix}${key} was ${show(before, key)}, and is ${show(now, key)}`,
  );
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

function changedKeys(
  before: object,
  now: object,
  keys: readonly string[] = Object.keys({ ...before, ...now }),
): string[] {
  return keys.filter(
    (key) => digestJson([Reflect.get(before, key), key in before]) !== digestJson([Reflect.get(now, key), key in now]),
  );
}
