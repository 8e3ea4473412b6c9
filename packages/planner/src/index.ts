export { type Change, changesSince } from './changes.ts';
export { datasetEntryOf } from './dataset-entry.ts';
export { makePlan, type Planned, planBuiltInEvaluator, planEvaluatorFile } from './plan.ts';
