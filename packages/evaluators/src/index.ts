export { bundleEvaluator } from './bundle.ts';
export { checksEvaluator } from './checks/evaluator.ts';
