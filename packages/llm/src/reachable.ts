import { setTimeout as sleep } from 'node:timers/promises';
import { valueAt } from '@exgen/files';

/** How long before a call's time is up the server is looked at, so that a busy one can answer. */
const LEAD_MS = 5000;
/** How long before it the look ends, so that the caller can still say why. */
const MARGIN_MS = 400;
/** Silence for less than this shows nothing. */
const SHORTEST_SILENCE_MS = 300;

const GATEWAY_ERRORS = [502, 503, 504];

/** No connection was made, so the request cannot be to blame. */
export function isUnreachable(error: unknown): boolean {
  const code = valueAt(error, ['code']);
  return ['ConnectionRefused', 'FailedToOpenSocket', 'ECONNREFUSED', 'ENOTFOUND'].some((each) => each === code);
}

/**
 * How the server is just before `leftMs` have passed, unless `signal` aborts first. One that hangs, or a llama-server
 * that is told to stop, leaves its requests open, which would otherwise pass for a model that is too slow.
 */
export async function healthBefore(
  url: string,
  leftMs: number,
  signal: AbortSignal,
): Promise<'up' | 'down' | 'unknown'> {
  const endpoint = new URL(url);
  endpoint.pathname = endpoint.pathname.replace(/\/?$/, '/models');
  const lead = Math.max(0, Math.min(leftMs / 2, LEAD_MS));
  const patience = Math.floor(lead - MARGIN_MS);
  let silence: AbortSignal | undefined;
  try {
    await sleep(Math.max(0, leftMs - lead), undefined, { signal });
    if (patience >= SHORTEST_SILENCE_MS) silence = AbortSignal.timeout(patience);
    const response = await fetch(endpoint, {
      redirect: 'manual',
      keepalive: false,
      signal: silence ? AbortSignal.any([signal, silence]) : signal,
    });
    await response.body?.cancel();
    return GATEWAY_ERRORS.includes(response.status) ? 'down' : 'up';
  } catch (error) {
    return silence?.aborted || isUnreachable(error) ? 'down' : 'unknown';
  }
}
