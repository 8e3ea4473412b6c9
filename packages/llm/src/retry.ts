import { durationMs, formatDuration } from '@exgen/protocol';
import type { Answer, Failure } from './answer.ts';
import type { ModelSettings } from './settings.ts';
import { Throttle } from './throttle.ts';

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [500, 30_000];

/** A server that asks for more has a limit by the hour or day, and the run should pause. */
const LONGEST_RETRY_AFTER_MS = 300_000;

/** How long before its deadline a call gives up, so that the caller can still say why. */
const MARGIN_MS = 250;

/** A wait for a turn that is shorter than this is too short to have cost the model its time. */
const NOTABLE_WAIT_MS = 1000;

/** Sends until there is an answer that another request would not change. `note` gets each failure that is retried. */
export async function withRetries(
  send: (timeoutMs: number) => Promise<Answer>,
  settings: ModelSettings & { base_url: string },
  { signal, deadline = Number.POSITIVE_INFINITY }: { signal: AbortSignal; deadline?: number },
  note: (message: string) => void,
): Promise<Answer> {
  const throttle = Throttle.forModel(settings.base_url, settings.model);
  const gapMs = 1000 / (settings.requests_per_second ?? Number.POSITIVE_INFINITY);
  const [started, latest] = [performance.now(), deadline - MARGIN_MS];
  let [earliest, last]: [number, Failure?] = [started];
  for (let retries = 0; await throttle.acquire(gapMs, earliest, latest, signal); retries++) {
    if (last) note(`${last.message} (Sent again after ${formatDuration(performance.now() - started)} in all.)`);
    // Once waiting has eaten into the time, running out of it is the API's failure, and not the model's slowness.
    const now = performance.now();
    const left = last || now - started > NOTABLE_WAIT_MS ? latest - now : Number.POSITIVE_INFINITY;
    const answer = await send(Math.max(1, Math.floor(Math.min(durationMs(settings.request_timeout), left))));
    if (answer.kind === 'failure' && answer.cause === 'too-slow' && left < durationMs(settings.request_timeout))
      return { ...answer, cause: 'transient' };
    if (answer.kind === 'reply' || answer.cause !== 'transient') return answer;
    const { retryAfterMs = 0, message } = answer;
    if (retryAfterMs > LONGEST_RETRY_AFTER_MS)
      return {
        ...answer,
        cause: 'setup',
        message: `${message} It asks for a wait of ${formatDuration(retryAfterMs)}: resume then.`,
      };
    throttle.delay(retryAfterMs);
    if (retries >= settings.max_retries) return answer;
    const backoff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** retries) * (0.75 + Math.random() / 4);
    [earliest, last] = [performance.now() + (answer.retryAfterMs ?? backoff), answer];
  }
  const why = signal.aborted ? 'The request was stopped.' : 'The time limit leaves no room to wait for a turn.';
  const message = last ? `${last.message} ${why}` : why;
  return { kind: 'failure', cause: 'transient', message, isOutage: last?.isOutage };
}
