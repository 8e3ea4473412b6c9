export { grantOf } from './attempt.ts';
export { restoreRetries } from './excuse.ts';
export {
  type AdapterCall,
  type AdapterExecutor,
  type AdapterJob,
  localAdapterExecutor,
  type Seat,
  tagOf,
} from './executor.ts';
export { readOutput } from './freeze.ts';
export { isOpen, needsTries } from './next-step.ts';
export { NotReady } from './readiness.ts';
export { type RunEnd, runAttempts } from './run.ts';
