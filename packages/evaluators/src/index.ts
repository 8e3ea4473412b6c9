export { bundleEvaluator } from './bundle.ts';
export { CHECK_IDS, ChecksParameters, checkExercise, checksEvaluator } from './checks/evaluator.ts';
export { testsEvaluator } from './tests/evaluator.ts';
export { type Score, type ScoreOptions, scoreProgram, scoreReply, TestsParameters } from './tests/score.ts';
