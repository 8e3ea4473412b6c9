import { Sandbox } from '@exgen/process';
import type { SuiteOptions } from '../suite/framework.ts';

/** Long enough to bridge two candidates, and short enough not to delay the end of a command. */
const IDLE_MS = 100;

const idle = new Set<{ key: string; sandbox: Sandbox }>();
let borrowed = 0;
let closing: Timer | undefined;

export interface SandboxLease extends AsyncDisposable {
  sandbox: Sandbox;
  /** Lets the next borrower have it. Without this it is closed. */
  keep(): void;
}

/**
 * A wiped sandbox. Starting one with its server costs more than most candidates' tests, so one that was just given
 * back for the same `purpose` is used again. Without a purpose it is new, and is not kept.
 */
export async function borrowSandbox(
  purpose: string | undefined,
  mounts: readonly string[],
  { isolation, signal }: SuiteOptions,
): Promise<SandboxLease> {
  signal?.throwIfAborted();
  const key = JSON.stringify([purpose, isolation, mounts]);
  const waiting = idle.values().find((each) => each.key === key);
  const retained = retainPool();
  if (waiting) idle.delete(waiting);
  const sandbox = waiting?.sandbox ?? new Sandbox({ isolation, mounts });
  const close = (): Promise<void> => sandbox[Symbol.asyncDispose]();
  let isKept = false;
  const lease = {
    sandbox,
    keep() {
      isKept = purpose !== undefined;
    },
    async [Symbol.asyncDispose]() {
      signal?.removeEventListener('abort', close);
      if (isKept && !signal?.aborted) idle.add({ key, sandbox });
      else await close();
      retained[Symbol.dispose]();
    },
  };
  signal?.addEventListener('abort', close);
  try {
    await sandbox.reset();
    signal?.throwIfAborted();
  } catch (error) {
    await lease[Symbol.asyncDispose]();
    throw error;
  }
  return lease;
}

/** Keeps idle sandboxes open, for someone who will soon borrow again. */
export function retainPool(): Disposable {
  clearTimeout(closing);
  borrowed++;
  return {
    [Symbol.dispose]() {
      if (--borrowed === 0) closing = setTimeout(closeIdle, IDLE_MS);
    },
  };
}

function closeIdle(): void {
  for (const { sandbox } of idle) void sandbox[Symbol.asyncDispose]();
  idle.clear();
}
