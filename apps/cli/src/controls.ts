import type { Controls } from '@exgen/protocol';
import type { QueueOptions } from '@exgen/queue';
import type { StudyControls } from '@exgen/study';
import { noteCancel } from './exit.ts';
import { createProgress } from './progress.ts';

// `bun run` and `npx` pass on the SIGINT that the terminal has sent us as well, so under them one key press comes twice.
const ECHO_MS = process.env.npm_execpath ? 250 : 0;

/** With the queue that the flags name. */
export async function openControls(flags: QueueOptions): Promise<StudyControls & AsyncDisposable> {
  return (await import('@exgen/queue')).openQueue(flags, createControls());
}

/** The first Ctrl-C lets what is running finish. The second cancels it, as SIGTERM and SIGHUP do at once. */
export function createControls(): Controls {
  const reporter = createProgress();
  const [drain, cancel] = [new AbortController(), new AbortController()];
  let firstAt = 0;
  const cancelAll = (): void => {
    if (!cancel.signal.aborted) reporter.say('Cancelling what is running.');
    noteCancel();
    drain.abort();
    cancel.abort();
  };
  process.on('SIGINT', () => {
    if (!drain.signal.aborted) {
      firstAt = performance.now();
      reporter.say('Stopping: what is running may finish. Press Ctrl-C again to cancel it.');
      drain.abort();
    } else if (performance.now() - firstAt >= ECHO_MS) cancelAll();
  });
  process.on('SIGTERM', cancelAll).on('SIGHUP', cancelAll);
  return { reporter, stop: { drain: drain.signal, cancel: cancel.signal } };
}
