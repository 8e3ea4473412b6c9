export { describeResponse, type EvaluationEnd, evaluateCandidates } from './evaluate.ts';
export {
  type EvaluationExecutor,
  type EvaluationJob,
  encodeFiles,
  localEvaluationExecutor,
  responseOf,
} from './executor.ts';
export { pinTools } from './identity.ts';
