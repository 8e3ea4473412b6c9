export { type Amended, amendmentEffects, readResults, UNAMENDED } from './amendment.ts';
export { describeResponse, type EvaluationEnd, waitingReasons } from './evaluate.ts';
export {
  type EvaluationExecutor,
  evaluatorResponse,
  localEvaluationExecutor,
} from './executor.ts';
export { pinTools } from './identity.ts';
export { isFromMasking } from './masked-candidate.ts';
export { checkEvaluator, checkEvaluators } from './preflight.ts';
export { refuseDepartures, toolDepartures } from './registered-tools.ts';
export { type EvaluateControls, type EvaluateOptions, evaluate } from './stage.ts';
