import { platformFeatures } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import type { EvaluatorResponse } from '@exgen/protocol';

/**
 * No candidate can soften a check by using a platform's features. One whose solution passes without them is judged
 * without them. One that needs them can be rejected, and cannot be accepted.
 */
export async function checkCandidate(
  candidate: Tree,
  check: (bundle: Tree) => Promise<EvaluatorResponse>,
  solutionPasses: (bundle: Tree) => Promise<boolean>,
): Promise<EvaluatorResponse> {
  const { features, plain } = platformFeatures(candidate);
  if (features.length === 0) return check(candidate);
  if (await solutionPasses(plain)) return check(plain);
  const response = await check(candidate);
  if (response.verdict !== 'accepted') return response;
  const message = `It needs ${features.join(' or ')}, with which the checks look at less. A study that allows this sets the parameter platform_features of checks.`;
  return { ...response, verdict: 'error', score: null, message };
}
