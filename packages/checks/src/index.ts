export { CHECK_IDS, ChecksParameters, checkExercise, checksEvaluator } from './evaluator.ts';
export { type CheckedExercise, type CheckOptions, checkPaths } from './paths.ts';
export { completeness, respond } from './response.ts';
export { type TestedProgram, type TestOptions, testProgram } from './test-program.ts';
