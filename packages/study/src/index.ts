export { type ArchiveRunOptions, archiveRun } from './archive.ts';
export { BUILT_INS } from './built-ins.ts';
export { type Calibrated, type CalibrateOptions, calibrate } from './calibration/calibrate.ts';
export { compareResults } from './compare.ts';
export { type Evaluated, evaluateRun } from './evaluate.ts';
export { type ResumeOptions, resumeRun, type StartOptions, startRun } from './generate.ts';
export { initStudy } from './init.ts';
export { type AttemptDetails, attemptDetails, type RunStatus, runResults, runStatus } from './inspect.ts';
export { openResults } from './open-results.ts';
export { type PlanningOptions, type Previewed, planStudy, previewStudy } from './plan.ts';
export { checkPublication } from './publication.ts';
export {
  type ComparedVerdict,
  type ReproduceOptions,
  type Reproduction,
  reproduceRelease,
} from './reproduce/reproduce.ts';
export { type ExportedReview, type ExportOptions, exportReview } from './review/export.ts';
export { type ImportedReview, type ImportOptions, importReview, withdrawRater } from './review/import.ts';
export { type JudgeOptions, judgeReview } from './review/judge.ts';
export { type ReportedReview, reviewReport, type SampleOption } from './review/report.ts';
export { runStudy, type StudyControls, type StudyOptions } from './study.ts';
