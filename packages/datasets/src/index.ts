export { labelOf } from './case.ts';
export { type Dataset, loadCases, loadDataset } from './dataset.ts';
export { hiddenTestsOf } from './hidden-tests.ts';
export { datasetFiles } from './named-files.ts';
export { type Opened, type OpenOptions, openDataset } from './open.ts';
export { readRows } from './rows.ts';
export { readSaved, type Saved } from './saved.ts';
export { type Sealed, type SealOptions, sealDataset } from './seal.ts';
export { RECORD_FILE as SEAL_RECORD_FILE } from './seal-record.ts';
