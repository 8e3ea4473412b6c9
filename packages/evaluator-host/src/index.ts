export { type EvaluationEnd, evaluateCandidates } from './evaluate.ts';
export { type EvaluationExecutor, type EvaluationJob, localEvaluationExecutor } from './executor.ts';
