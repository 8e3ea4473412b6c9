export { type Change, changesSince } from './changes.ts';
export { makePlan, type Planned, planBuiltInEvaluator, planEvaluatorFile } from './plan.ts';
