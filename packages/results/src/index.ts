export { type AttemptDetails, attemptDetails, type RunStatus, runResults, runStatus } from './inspect.ts';
export { openResults } from './open.ts';
export { findStudies, openStudies } from './studies.ts';
