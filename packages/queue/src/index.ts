export { Coordinator, type Need } from './coordinator.ts';
export type { JobEnd } from './follow.ts';
export type { Duty } from './shift.ts';
export { type Perform, serveQueue } from './worker.ts';
