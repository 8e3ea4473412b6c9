export { CHECK_IDS, ChecksParameters, checkExercise, checksEvaluator } from './evaluator.ts';
export { completeness, respond } from './response.ts';
