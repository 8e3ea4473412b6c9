import type { record } from './recorder.ts';

/** Loads the SDK late, since most commands record nothing. */
export const withTelemetry: typeof record = async (...args) => (await import('./recorder.ts')).record(...args);
