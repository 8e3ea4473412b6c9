import {
  changedKeys,
  changedTools,
  describeChanges,
  type PlannedEvaluator,
  type PublicEvaluator,
  type PublicIdentity,
  primaryIds,
} from '@exgen/protocol';
import { describeEvaluator } from '../calibration-sentences.ts';
import { type Both, forBoth, type Side } from './side.ts';

/** How the identities of the primary evaluators differ. The id is not a difference: it changes no verdict. */
export function evaluatorDifferences(sides: Both<Side>): string[] {
  const { before, after } = forBoth((side) => primaryIds(sides[side].plan.analysis));
  if (before.length !== after.length)
    return [`success was decided by ${before.join(', ')}, and is by ${after.join(', ')}`];
  const renamed = before.filter((id) => !after.includes(id));
  return after.flatMap((id) => {
    const ids = { before: before.includes(id) ? id : renamed.shift(), after: id };
    const own = <Entry extends { id: string }>(list: (side: Side) => Entry[] | undefined): Both<Entry | undefined> =>
      forBoth((side) => list(sides[side])?.find((each) => each.id === ids[side]));
    const differences = [
      ...programDifferences(
        own(({ plan }) => plan.evaluators),
        own(({ definitions }) => definitions),
      ),
      ...environmentDifferences(own(({ identities }) => identities)),
    ];
    return differences.map((text) => (after.length > 1 ? `${id}: ${text}` : text));
  });
}

function programDifferences(
  { before, after }: Both<PublicEvaluator | undefined>,
  { before: was, after: is }: Both<PlannedEvaluator | undefined>,
): string[] {
  if (!before || !after) return ['a plan lacks its primary evaluator'];
  if (before.digest === after.digest) return [];
  if (before.evaluator?.name !== after.evaluator?.name)
    return [`it was ${describeEvaluator(before)}, and is ${describeEvaluator(after)}`];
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
function environmentDifferences({ before: was, after: is }: Both<PublicIdentity | undefined>): string[] {
  if (!was || !is) return [];
  return [
    ...describeChanges(was, is, 'its ', ['isolation']),
    ...changedTools(was.toolchains, is.toolchains).map(
      (each) => `the tool ${each.tool} was "${each.was}", and is "${each.is}"`,
    ),
  ];
}
