import type { Capture } from '../capture.ts';
import type { Mask } from '../mask.ts';
import type { CallEnding } from './timed.ts';

/** All that a process or a built-in produced. */
export interface CallOutput<Log = Capture> {
  ending: CallEnding;
  /** Undefined if it gave no JSON. */
  answer: unknown;
  stdout: string;
  log: Log;
  wallTimeMs: number | null;
}

/** Replaces the secrets in all that `call` produces. */
export function masked(
  mask: Mask,
  call: (signal: AbortSignal) => Promise<CallOutput>,
): (signal: AbortSignal) => Promise<CallOutput<string>> {
  return async (signal) => {
    const { ending, answer, stdout, log, wallTimeMs } = await call(signal);
    return {
      ending: ending.kind === 'threw' ? { ...ending, message: mask.text(ending.message) } : ending,
      answer: mask.value(answer),
      stdout: mask.text(stdout),
      log: log.text(mask),
      wallTimeMs,
    };
  };
}
