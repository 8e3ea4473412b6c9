export { labelOf } from './case.ts';
export { type Dataset, loadCases, loadDataset } from './dataset.ts';
