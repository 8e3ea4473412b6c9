import { dirname } from 'node:path';
import { changedFiles } from '@exgen/files';
import { type LedgerWriter, runArgument } from '@exgen/ledger';
import { planBuiltInEvaluator, planEvaluatorFile } from '@exgen/planner';
import { probeSandbox } from '@exgen/process';
import { type Evaluator, ExgenError, type Isolation, type PlannedEvaluator } from '@exgen/protocol';
import { BUILT_INS } from './built-ins.ts';
import { requireConfig } from './replan.ts';
import { checkPrograms } from './stage.ts';

const AMEND = 'Evaluate everything anew with --amend.';

/** Which evaluators to run: the plan's, a built-in by its name, or the one in a file. */
export type Selection = { kind: 'plan' } | { kind: 'built-in'; name: string } | { kind: 'file'; file: string };

export interface Selected {
  evaluator: PlannedEvaluator;
  /** Where a command starts. It throws when that is not known. */
  folder(): string;
}

export function builtInOf({ evaluator }: PlannedEvaluator): Evaluator | undefined {
  return BUILT_INS.evaluators.find(({ name }) => name === evaluator?.name);
}

export function selectEvaluators(ledger: LedgerWriter, selection: Selection, config: string | undefined): Selected[] {
  const plan = ledger.plan();
  const planned = plan.evaluators.map((evaluator) => ({
    evaluator,
    folder: () => (evaluator.command ? dirname(requireConfig(ledger, config)) : '/'),
  }));
  if (selection.kind === 'plan') return planned;
  let extra: Selected;
  if (selection.kind === 'file') {
    const earlier = ledger.identities().map(({ evaluator }) => evaluator);
    const { evaluator, folder } = planEvaluatorFile(selection.file, BUILT_INS, plan.task, earlier);
    extra = { evaluator, folder: () => folder };
  } else {
    const same = planned.filter(({ evaluator }) => evaluator.evaluator?.name === selection.name);
    if (same.length > 0) return same;
    if (!BUILT_INS.evaluators.some(({ name, tasks }) => name === selection.name && tasks.includes(plan.task))) {
      throw new ExgenError('input', `The evaluator ${selection.name} is not for the task ${plan.task}.`);
    }
    extra = { evaluator: planBuiltInEvaluator(selection.name, BUILT_INS), folder: () => '/' };
  }
  const { id, digest } = extra.evaluator;
  if (plan.evaluators.some((each) => each.id === id && each.digest !== digest)) {
    const advice = `Give this one another id, or change the plan's in the config and run "exgen evaluate ${runArgument(ledger)} --amend".`;
    throw new ExgenError('input', `The plan has a different evaluator with the id ${id}. ${advice}`);
  }
  const known = [...plan.evaluators, ...ledger.identities().map(({ evaluator }) => evaluator)];
  const twin = known.find((each) => each.id !== id && each.id.toLowerCase() === id.toLowerCase());
  if (twin && !known.some((each) => each.id === id))
    throw new ExgenError(
      'input',
      `The run has an evaluator ${twin.id}. The id ${id} must differ by more than letter case.`,
    );
  return [extra];
}

/** Throws unless the evaluator can run here, just as it was planned. */
export async function checkEvaluator(evaluator: PlannedEvaluator, folder: string, isolation: Isolation): Promise<void> {
  checkVersion(evaluator);
  const changed = evaluator.command ? changedFiles(evaluator.files, folder) : [];
  if (changed.length > 0)
    throw new ExgenError(
      'input',
      `The evaluator ${evaluator.id} has changed since it was planned (${changed.join(', ')}). Undo that, or: ${AMEND}`,
    );
  checkPrograms([evaluator], folder);
  if (builtInOf(evaluator)?.executes && isolation === 'sandbox') await probeSandbox();
}

/** Throws if the plan names a built-in that this exgen has in another version. */
export function checkVersion(evaluator: PlannedEvaluator): void {
  const builtIn = builtInOf(evaluator);
  if (evaluator.evaluator && builtIn?.version !== evaluator.evaluator.version) {
    const { name, version } = evaluator.evaluator;
    throw new ExgenError(
      'input',
      `The plan names version ${version} of the evaluator ${name}, and this exgen has ${builtIn ? `version ${builtIn.version}` : 'none'}. ${AMEND}`,
    );
  }
}
