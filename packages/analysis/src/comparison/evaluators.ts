import { digestJson, type PublicEvaluator } from '@exgen/protocol';
import { describeEvaluator } from '../calibration-sentences.ts';
import { type Both, forBoth, type Side } from './side.ts';

/** How the identities of the two primary evaluators differ. The id is no difference: it changes no verdict. */
export function evaluatorDifferences(sides: Both<Side>): string[] {
  return [...programDifferences(sides), ...surroundingDifferences(sides)];
}

function programDifferences(sides: Both<Side>): string[] {
  const { before, after } = forBoth((side) => primaryOf(sides[side]));
  if (!before || !after) return ['a plan lacks its primary evaluator'];
  if (before.digest === after.digest) return [];
  if (before.evaluator?.name !== after.evaluator?.name)
    return [`it was ${describeEvaluator(before)}, and is ${describeEvaluator(after)}`];
  const [was, is] = [sides.before.definition, sides.after.definition];
  const visible = [
    ...changes({ version: before.version }, { version: after.version }, 'its '),
    ...changes(before.evaluator ?? {}, after.evaluator ?? {}, "the built-in's "),
    ...(was && is
      ? [
          ...changes(was.parameters, is.parameters, 'parameters.'),
          ...changedKeys(was, is, ['command', 'env', 'secrets']).map((key) => `its ${key} changed`),
          ...changedKeys(was.files, is.files).map((path) => `the content of ${path} changed`),
        ]
      : changes(before.parameters ?? {}, after.parameters ?? {}, 'parameters.')),
  ];
  if (visible.length > 0) return visible;
  if (before.id === after.id)
    return ['its command, variables, parameters or files changed; a release does not show which'];
  // The digest holds the id, and is all that a release shows of a program.
  return after.evaluator || (was && is)
    ? []
    : [
        `it was the program ${before.id}, and is ${after.id}; a release can show a program to be the same only under one id`,
      ];
}

/** An evaluator that has not run, as after an outage, has no surroundings that could differ. */
function surroundingDifferences({ before: { identity: was }, after: { identity: is } }: Both<Side>): string[] {
  if (!was || !is) return [];
  const shared = Object.keys(was.toolchains).filter((tool) => Object.hasOwn(is.toolchains, tool));
  return [...changes(was, is, 'its ', ['isolation']), ...changes(was.toolchains, is.toolchains, 'the tool ', shared)];
}

function primaryOf({ plan }: Side): PublicEvaluator | undefined {
  return plan.evaluators.find(({ id }) => id === plan.analysis.primary);
}

/** A phrase for each field that differs, with both values. */
export function changes(before: object, after: object, prefix: string, keys?: readonly string[]): string[] {
  const show = (owner: object, key: string): string =>
    JSON.stringify(Reflect.get(owner, key) ?? undefined) ?? 'not set';
  return changedKeys(before, after, keys).map(
    (key) => `${prefix}${key} was ${show(before, key)}, and is ${show(after, key)}`,
  );
}

function changedKeys(
  before: object,
  after: object,
  keys: readonly string[] = Object.keys({ ...before, ...after }),
): string[] {
  return keys.filter((key) => digestJson(Reflect.get(before, key)) !== digestJson(Reflect.get(after, key)));
}
