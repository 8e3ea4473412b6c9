export { type AdapterExecutor, type AdapterJob, localAdapterExecutor, tagOf } from './executor.ts';
export { isOpen, needsTries } from './next-step.ts';
export { NotReady } from './readiness.ts';
export { type RunEnd, runAttempts } from './run.ts';
