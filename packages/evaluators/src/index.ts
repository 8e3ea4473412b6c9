export { bundleEvaluator } from './bundle.ts';
export { testsEvaluator } from './tests/evaluator.ts';
export { type Score, scoreProgram, scoreReply } from './tests/score.ts';
