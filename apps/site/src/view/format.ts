import { formatDuration } from '@exgen/protocol';

export const UNKNOWN = 'unknown';

const SMALL = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });
const LARGE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

export function formatNumber(value: number | null | undefined): string {
  return typeof value === 'number' ? (Math.abs(value) < 10 ? SMALL : LARGE).format(value) : UNKNOWN;
}

export function formatTime(ms: number | null | undefined): string {
  return typeof ms === 'number' ? formatDuration(ms) : UNKNOWN;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatTimestamp(time: string): string {
  return time.replace(/^(.{10})T(\d\d:\d\d).*Z$/, '$1 $2 UTC');
}

export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

/** 1 to `last`, or at most `most` of them around `current`. */
export function numbersAround(current: number, last: number, most: number): number[] {
  const first = Math.max(1, Math.min(current - Math.floor(most / 2), last - most + 1));
  return Array.from({ length: Math.min(most, last) }, (_, index) => first + index);
}
