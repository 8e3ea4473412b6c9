export { labelOf } from './case.ts';
export { type Dataset, loadDataset } from './dataset.ts';
