import { readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { exerciseWithPackages, resolveDependencies } from '@exgen/languages';
import { ExgenError, type PlannedEvaluator } from '@exgen/protocol';

/**
 * Why the declared packages are not available, if they are not. A package's modules may have any name, so an evaluator
 * can take their lack for the candidate's fault.
 */
export async function missingPackages(candidate: Tree, planned: PlannedEvaluator): Promise<string | undefined> {
  const declaring = declaringExercise(candidate, planned);
  try {
    if (declaring) await resolveDependencies(declaring);
    return undefined;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return error.kind === 'environment' ? error.message : undefined;
  }
}

function declaringExercise(
  candidate: Tree,
  { evaluator, parameters: { python_packages } }: PlannedEvaluator,
): Parameters<typeof resolveDependencies>[0] | undefined {
  if (evaluator?.name === 'checks') {
    const { settings, solution, tests } = readBundle(candidate);
    return settings && { settings, solution, tests };
  }
  if (!evaluator || !Array.isArray(python_packages) || python_packages.length === 0) return undefined;
  return exerciseWithPackages(python_packages);
}

/** A stranger's release must not make this machine download what it names, unless the user allows it. */
export async function withFetching<T>(isAllowed: boolean, work: () => Promise<T>): Promise<T> {
  const before = process.env.EXGEN_OFFLINE;
  if (!isAllowed) process.env.EXGEN_OFFLINE = '1';
  try {
    return await work();
  } finally {
    if (before === undefined) delete process.env.EXGEN_OFFLINE;
    else process.env.EXGEN_OFFLINE = before;
  }
}
