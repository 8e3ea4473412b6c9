import { formatDuration, type Reporter, shorten } from '@exgen/protocol';
import { note, plain, warn } from '@exgen/terminal';

const BAR_WIDTH = 20;
const LONGEST_RESULT = 200;

export interface Progress extends Reporter {
  /** A line that is not a warning, kept clear of the status line. */
  say(message: string): void;
}

/** On a terminal, one status line with counts and time left, below what went wrong. Elsewhere, a line for each item. */
export function createProgress(): Progress {
  const isLive = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let stage:
    | { name: string; done: number; total: number; before: number; started: number; running: number }
    | undefined;
  let timer: Timer | undefined;

  const draw = (): void => {
    if (!isLive || !stage) return;
    const { name, done, total, before, started, running } = stage;
    const filled = Math.round((BAR_WIDTH * done) / total);
    const left = ((performance.now() - started) / (done - before)) * (total - done);
    const parts = [
      `${name} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}`,
      `${running} running`,
    ];
    if (done > before && done < total) parts.push(`about ${formatDuration(Math.ceil(left / 1000) * 1000)} left`);
    process.stderr.write(`\r\x1b[K${parts.join(', ').slice(0, (process.stderr.columns || 80) - 1)}`);
  };
  const above = (write: () => void): void => {
    if (isLive && stage) process.stderr.write('\r\x1b[K');
    write();
    draw();
  };

  return {
    begin(name, done, total) {
      if (done === total) return;
      stage = { name, done, total, before: done, started: performance.now(), running: 0 };
      if (isLive) timer = setInterval(draw, 200).unref();
      else note(`${name}: ${total - done} to do${done > 0 ? `, ${done} done before` : ''}`);
      draw();
    },
    item(name, result, finished) {
      if (!stage) return;
      if (finished) stage.done++;
      const line = `${name} ${shorten(plain(result), LONGEST_RESULT)}`;
      if (!isLive) note(`[${stage.done}/${stage.total}] ${line}`);
      else if (result !== 'completed' && result !== 'accepted') above(() => note(line));
    },
    running(amount) {
      if (stage) stage.running = amount;
    },
    warn: (message) => above(() => warn(message)),
    say: (message) => above(() => note(message)),
    end() {
      clearInterval(timer);
      if (!stage) return;
      const { name, done, total, started } = stage;
      if (isLive) process.stderr.write('\r\x1b[K');
      stage = undefined;
      note(`${name}: ${done} of ${total} done, in ${formatDuration(performance.now() - started)}`);
    },
  };
}
