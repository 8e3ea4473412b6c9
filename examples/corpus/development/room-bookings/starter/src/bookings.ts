import type { Slot } from './slot';

export function overlaps(a: Slot, b: Slot): boolean {
  throw new Error('Not implemented');
}

export function merge(slots: Slot[]): Slot[] {
  throw new Error('Not implemented');
}

export function busyMinutes(slots: Slot[]): number {
  throw new Error('Not implemented');
}
