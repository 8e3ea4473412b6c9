export { bundleEvaluator } from './bundle.ts';
export { testsEvaluator } from './tests/evaluator.ts';
export { type Score, type ScoreOptions, scoreProgram, scoreReply, TestsParameters } from './tests/score.ts';
