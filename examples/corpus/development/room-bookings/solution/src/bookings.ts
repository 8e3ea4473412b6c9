import type { Slot } from './slot';

export function overlaps(a: Slot, b: Slot): boolean {
  return a.start < b.end && b.start < a.end;
}

export function merge(slots: Slot[]): Slot[] {
  const merged: Slot[] = [];
  for (const slot of [...slots].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && slot.start <= last.end) {
      last.end = Math.max(last.end, slot.end);
    } else {
      merged.push({ ...slot });
    }
  }
  return merged;
}

export function busyMinutes(slots: Slot[]): number {
  return merge(slots).reduce((sum, slot) => sum + slot.end - slot.start, 0);
}
