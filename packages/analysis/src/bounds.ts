import type { Bounds } from '@exgen/protocol';

/** Null when no part is known. A part that is unknown leaves the sum without an upper end. */
export function sumBounds(parts: readonly (Bounds | null)[]): Bounds | null {
  if (parts.every((part) => part === null)) return null;
  const total = (end: keyof Bounds): number => tidy(parts.reduce((sum, part) => sum + (part?.[end] ?? 0), 0));
  return { low: total('low'), high: parts.every((part) => part && part.high !== null) ? total('high') : null };
}

/** So that 0.1 + 0.2 reads 0.3. */
export function tidy(amount: number): number {
  return Number(amount.toPrecision(12));
}

export function formatBounds({ low, high }: Bounds, format = (n: number): string => n.toLocaleString('en-US')): string {
  if (high === null) return `≥${format(low)}`;
  return format(low) === format(high) ? format(low) : `${format(low)} to ${format(high)}`;
}
