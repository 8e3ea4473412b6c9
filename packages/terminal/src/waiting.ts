import { formatDuration, isSwitchedOn } from '@exgen/protocol';
import { note } from './terminal.ts';

const [FIRST_MS, NEXT_MS] = [2000, 10_000];

/** Says on stderr what is going on, once it has taken two seconds, and from then on every ten. */
export async function withProgress<T>(activity: string | (() => string), work: () => Promise<T>): Promise<T> {
  if (isSwitchedOn('EXGEN_NO_PROGRESS')) return work();
  const started = performance.now();
  const report = (): void => {
    // A study may have its status line there.
    if (process.stderr.isTTY && process.env.TERM !== 'dumb') process.stderr.write('\r\x1b[K');
    const spent = formatDuration(Math.round((performance.now() - started) / 1000) * 1000);
    note(`${typeof activity === 'string' ? activity : activity()} (${spent})`);
    timer = setTimeout(report, NEXT_MS).unref();
  };
  let timer = setTimeout(report, FIRST_MS).unref();
  try {
    return await work();
  } finally {
    clearTimeout(timer);
  }
}
