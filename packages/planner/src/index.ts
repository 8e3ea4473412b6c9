export { type Change, changesSince } from './changes.ts';
export { changedFiles } from './named-files.ts';
export { makePlan, type Planned, planBuiltInEvaluator, planEvaluatorFile } from './plan.ts';
