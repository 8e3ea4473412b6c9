export type { Coordinator, Need } from './coordinator.ts';
export type { JobEnd } from './follow.ts';
export { openQueue, type QueueOptions } from './queued/open.ts';
export { runWorker, type WorkerOptions } from './queued/worker.ts';
export type { Duty } from './shift.ts';
export type { Perform } from './worker.ts';
