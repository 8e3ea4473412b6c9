import { changedFiles } from '@exgen/files';
import { checkPrograms, probeSandbox } from '@exgen/process';
import {
  type BuiltIns,
  ExgenError,
  findBuiltIn,
  type Isolation,
  type Planned,
  type PlannedEvaluator,
} from '@exgen/protocol';

const AMEND = 'Evaluate everything again with --amend.';

/** Throws unless this machine can run every evaluator of the plan, on the languages that its cases name. */
export async function checkEvaluators({ plan, folder, cases }: Planned, builtIns: BuiltIns): Promise<void> {
  const languages = [...new Set(cases.flatMap(({ language }) => language ?? []))];
  for (const evaluator of plan.evaluators) {
    await checkEvaluator(evaluator, folder, plan.isolation, builtIns);
    await findBuiltIn(builtIns, evaluator)?.requireLanguages?.(languages);
  }
}

/** Throws unless the evaluator can run here, just as it was planned. */
export async function checkEvaluator(
  evaluator: PlannedEvaluator,
  folder: string,
  isolation: Isolation,
  builtIns: BuiltIns,
): Promise<void> {
  checkVersion(evaluator, builtIns);
  const changed = evaluator.command ? changedFiles(evaluator.files, folder) : [];
  if (changed.length > 0)
    throw new ExgenError(
      'input',
      `The evaluator ${evaluator.id} has changed since it was planned (${changed.join(', ')}). Undo that, or: ${AMEND}`,
    );
  checkPrograms([evaluator], folder);
  if (findBuiltIn(builtIns, evaluator)?.executes && isolation === 'sandbox') await probeSandbox();
}

/** Throws if the plan names a built-in that this exgen has in another version. */
export function checkVersion(evaluator: PlannedEvaluator, builtIns: BuiltIns): void {
  const builtIn = findBuiltIn(builtIns, evaluator);
  if (evaluator.evaluator && builtIn?.version !== evaluator.evaluator.version) {
    const { name, version } = evaluator.evaluator;
    throw new ExgenError(
      'input',
      `The plan names version ${version} of the evaluator ${name}, and this exgen has ${builtIn ? `version ${builtIn.version}` : 'none'}. ${AMEND}`,
    );
  }
}
