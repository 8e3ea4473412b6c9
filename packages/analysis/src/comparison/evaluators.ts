import { changedKeys, changedTools, describeChanges, type PublicEvaluator } from '@exgen/protocol';
import { describeEvaluator } from '../calibration-sentences.ts';
import { type Both, forBoth, type Side } from './side.ts';

/** How the identities of the two primary evaluators differ. The id is not a difference: it changes no verdict. */
export function evaluatorDifferences(sides: Both<Side>): string[] {
  return [...programDifferences(sides), ...environmentDifferences(sides)];
}

function programDifferences(sides: Both<Side>): string[] {
  const { before, after } = forBoth((side) => primaryEvaluator(sides[side]));
  if (!before || !after) return ['a plan lacks its primary evaluator'];
  if (before.digest === after.digest) return [];
  if (before.evaluator?.name !== after.evaluator?.name)
    return [`it was ${describeEvaluator(before)}, and is ${describeEvaluator(after)}`];
  const [was, is] = [sides.before.definition, sides.after.definition];
  const visible = [
    ...describeChanges({ version: before.version }, { version: after.version }, 'its '),
    ...describeChanges(before.evaluator ?? {}, after.evaluator ?? {}, "the built-in's "),
    ...(was && is
      ? [
          ...describeChanges(was.parameters, is.parameters, 'parameters.'),
          ...changedKeys(was, is, ['command', 'env', 'secrets']).map((key) => `its ${key} changed`),
          ...changedKeys(was.files, is.files).map((path) => `the content of ${path} changed`),
        ]
      : describeChanges(before.parameters ?? {}, after.parameters ?? {}, 'parameters.')),
  ];
  if (visible.length > 0) return visible;
  if (before.id === after.id)
    return ['its command, variables, parameters or files changed; a release does not show which'];
  // The digest includes the id, and is all that a release shows of a program.
  return after.evaluator || (was && is)
    ? []
    : [
        `it was the program ${before.id}, and is ${after.id}; a release can show a program to be the same only under one id`,
      ];
}

/** An evaluator that has not run, as after an outage, has no surroundings that could differ. */
function environmentDifferences({ before: { identity: was }, after: { identity: is } }: Both<Side>): string[] {
  if (!was || !is) return [];
  return [
    ...describeChanges(was, is, 'its ', ['isolation']),
    ...changedTools(was.toolchains, is.toolchains).map(
      (each) => `the tool ${each.tool} was "${each.was}", and is "${each.is}"`,
    ),
  ];
}

function primaryEvaluator({ plan }: Side): PublicEvaluator | undefined {
  return plan.evaluators.find(({ id }) => id === plan.analysis.primary);
}
