import { GRACE_MS, guardFor } from '@exgen/process';
import type { Job } from 'bullmq';
import { lockDuration } from '../jobs.ts';

export interface JobLock extends Disposable {
  /** Aborts when the lock is gone, or could not be renewed for the time of the lease. */
  lost: AbortSignal;
  /** Has the processes with this tag killed before the lock expires, even if this process is frozen then. */
  guard(tag: string): void;
}

/** Keeps renewing BullMQ's lock on a job. */
export async function keepLock(job: Job, leaseMs: number): Promise<JobLock> {
  const lost = new AbortController();
  let [tag, expiry]: [string?, Timer?] = [];
  let [renewedAt, isReleased] = [performance.now(), false];
  const arm = (): void => {
    const leftMs = Math.max(0, renewedAt + leaseMs - performance.now());
    clearTimeout(expiry);
    expiry = setTimeout(() => lost.abort(), leftMs);
    if (tag) guardFor(tag, leftMs + GRACE_MS);
  };
  const renew = async (): Promise<void> => {
    // From before the request, so that the lease ends before the lock does.
    const askedAt = performance.now();
    if (!(await job.extendLock(job.token as string, lockDuration(leaseMs)).catch(() => 0))) lost.abort();
    if (isReleased || lost.signal.aborted) return;
    renewedAt = askedAt;
    arm();
  };
  await renew();
  const renewal = setInterval(renew, Math.min(1000, leaseMs / 5));
  return {
    lost: lost.signal,
    guard(processTag) {
      tag = processTag;
      arm();
    },
    [Symbol.dispose]() {
      isReleased = true;
      clearInterval(renewal);
      clearTimeout(expiry);
    },
  };
}
