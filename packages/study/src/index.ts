export { BUILT_INS } from './built-ins.ts';
export { type Evaluated, evaluateRun } from './evaluate.ts';
export { type ResumeOptions, resumeRun, type StartOptions, startRun } from './generate.ts';
export { type PlanningOptions, type Previewed, planStudy, previewStudy } from './plan.ts';
export { releaseRun } from './release.ts';
export { type ScoreOptions, scoreSamples } from './score.ts';
export { runStudy, type Studied, type StudyControls, type StudyOptions } from './study.ts';
