export { labelOf } from './case.ts';
export { type Dataset, loadCases, loadDataset } from './dataset.ts';
export { hiddenTestsOf } from './hidden-tests.ts';
export { readRows } from './rows.ts';
export { readSaved, type Saved } from './saved.ts';
