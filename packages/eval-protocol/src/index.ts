export { type ResultFiles, writeResultFiles } from './result-files.ts';
export { relistRewardFiles } from './reward/files.ts';
export { type EvalEnd, resumeEval, startEval } from './run.ts';
export { isTranslated } from './translation.ts';
