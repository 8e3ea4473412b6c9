import { valueAt } from '@exgen/files';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The wait that a server asks for: in a header, in the details of Google's errors, or in the `words` of a message. */
export function retryAfterMs(headers: Headers | undefined, error: unknown, words: string): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const details = [valueAt(error, ['details'])].flat();
  const wait = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    readWait(/(?:retry|try again) (?:in|after) ((?:[\d.]+ ?(?:ms|s|m|h))+)/i.exec(words)?.[1]),
    ...details.map((detail) => readWait(valueAt(detail, ['retryDelay']))),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Such as `1m2.5s`, or the start of `20 seconds`. */
function readWait(text: unknown): number {
  const parts = typeof text === 'string' ? [...text.matchAll(/([\d.]{1,20}) ?(ms|s|m|h)/g)] : [];
  const times = parts.map(([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit] ?? 0));
  return times.length > 0 ? times.reduce((sum, time) => sum + time) : Number.NaN;
}
