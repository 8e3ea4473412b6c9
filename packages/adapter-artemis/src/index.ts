export { artemisAdapter } from './adapter.ts';
export type { StandInOptions } from './stand-in/world.ts';

/** A study never needs the stand-in, so it is loaded on demand. */
export function loadStandIn(): Promise<typeof import('./stand-in/index.ts')> {
  return import('./stand-in/index.ts');
}
