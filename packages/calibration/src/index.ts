export { type CalibrateOptions, calibrate } from './calibrate.ts';
export { listMistakes, printCalibrated } from './print.ts';
export { CorpusEntry, CorpusInfo } from './schema.ts';
