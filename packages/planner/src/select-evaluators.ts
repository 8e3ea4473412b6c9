import { type BuiltIns, ExgenError, type Identity, type Plan, type SelectedEvaluator } from '@exgen/protocol';
import { planBuiltInEvaluator, planEvaluatorFile } from './plan.ts';

/** Which evaluators to run: the plan's, a built-in by its name, or the one in a file. */
export type Selection = { kind: 'plan' } | { kind: 'built-in'; name: string } | { kind: 'file'; file: string };

/** `run.name` is what to type for the run, and `run.identities` are all that have evaluated it. */
export function selectEvaluators(
  selection: Selection,
  run: { name: string; plan: Plan; identities: readonly Identity[] },
  builtIns: BuiltIns,
): SelectedEvaluator[] {
  const { plan } = run;
  const planned = plan.evaluators.filter(
    ({ evaluator }) =>
      selection.kind === 'plan' || (selection.kind === 'built-in' && evaluator?.name === selection.name),
  );
  if (selection.kind === 'plan' || planned.length > 0) return planned.map((evaluator) => ({ evaluator }));
  if (
    selection.kind === 'built-in' &&
    !builtIns.evaluators.some(({ name, tasks }) => name === selection.name && tasks.includes(plan.task))
  )
    throw new ExgenError('input', `The evaluator ${selection.name} is not for the task ${plan.task}.`);

  const earlier = run.identities.map(({ evaluator }) => evaluator);
  const extra =
    selection.kind === 'file'
      ? planEvaluatorFile(selection.file, builtIns, plan.task, earlier)
      : { evaluator: planBuiltInEvaluator(selection.name, builtIns) };
  const { id, digest } = extra.evaluator;
  if (plan.evaluators.some((each) => each.id === id && each.digest !== digest)) {
    const advice = `Give this one another id, or change the plan's in the config and run "exgen evaluate ${run.name} --amend".`;
    throw new ExgenError('input', `The plan has a different evaluator with the id ${id}. ${advice}`);
  }
  const ids = [...plan.evaluators, ...earlier].map((each) => each.id);
  const similar = !ids.includes(id) && ids.find((each) => each.toLowerCase() === id.toLowerCase());
  if (similar)
    throw new ExgenError(
      'input',
      `The run has an evaluator ${similar}. The id ${id} must differ by more than letter case.`,
    );
  return [extra];
}
