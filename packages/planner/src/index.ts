export { changesSince } from './changes.ts';
export { configuredDataset, configuredId } from './dataset-entry.ts';
export { makePlan, planBuiltInEvaluator, planEvaluatorFile } from './plan.ts';
export {
  describeRegistration,
  matchRegistration,
  type Registered,
  readRegistration,
  readRegistrationFile,
  register,
  registrationFile,
  registrationSalt,
  saltFile,
} from './registration.ts';
export { replan, upgradePlan } from './replan.ts';
export { type Selection, selectEvaluators } from './select-evaluators.ts';
