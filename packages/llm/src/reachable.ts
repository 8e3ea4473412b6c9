import { setTimeout as sleep } from 'node:timers/promises';
import { valueAt } from '@exgen/files';

/** How long before a call's deadline the server is looked at. */
const LEAD_MS = 1000;

/** No connection was made, so the request cannot be to blame. */
export function isUnreachable(error: unknown): boolean {
  const code = valueAt(error, ['code']);
  return ['ConnectionRefused', 'FailedToOpenSocket', 'ECONNREFUSED', 'ENOTFOUND'].some((each) => each === code);
}

/**
 * Whether the server is gone just before the `deadline`, unless `signal` aborts first. A llama-server that is told to
 * stop leaves its requests hanging, which would otherwise pass for a model that is too slow.
 */
export async function isGoneBefore(url: string, deadline: number, signal: AbortSignal): Promise<boolean> {
  const endpoint = new URL(url);
  endpoint.pathname = endpoint.pathname.replace(/\/?$/, '/models');
  const left = deadline - performance.now();
  try {
    await sleep(Math.max(left / 2, left - LEAD_MS), undefined, { signal });
    const response = await fetch(endpoint, { redirect: 'manual', keepalive: false, signal });
    await response.body?.cancel();
    return false;
  } catch (error) {
    return isUnreachable(error);
  }
}
