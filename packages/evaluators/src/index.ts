export { bundleEvaluator } from './bundle.ts';
export { CHECK_IDS, ChecksParameters, checkExercise, checksEvaluator } from './checks/evaluator.ts';
