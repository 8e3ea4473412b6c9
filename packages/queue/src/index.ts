export { openQueue, type QueueOptions } from './coordinator/open.ts';
export { runWorker, type WorkerOptions } from './worker/worker.ts';
