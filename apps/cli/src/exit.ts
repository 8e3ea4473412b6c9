import { note, paint } from '@exgen/terminal';
import { CommanderError } from 'commander';

export const EXIT = { done: 0, negative: 1, input: 2, notReady: 3, bug: 70, stopped: 130 } as const;

let isCancelled = false;

/** A shutdown also kills the tools that exgen is starting, which then look broken. */
export function noteCancel(): void {
  isCancelled = true;
}

/** Says what went wrong, and gives the exit code. */
export async function failure(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.input;
  const { ExgenError, errorCode, count, messageOf } = await import('@exgen/protocol');
  if (isCancelled && error instanceof ExgenError && error.kind === 'environment') {
    note(`Stopped. The same signal may have caused this: ${error.message}`);
    return EXIT.stopped;
  }
  if (error instanceof ExgenError) {
    if (error.problems.length > 1) say(`${count(error.problems.length, 'mistake')}\n${error.message}`);
    else say(error.message);
    return error.kind === 'input' ? EXIT.input : EXIT.notReady;
  }
  if (/^E(NOSPC|DQUOT|ACCES|PERM|ROFS|MFILE|NFILE|IO|NOMEM|FBIG|AGAIN)$/.test(errorCode(error) ?? '')) {
    const isFull = /^E(NOSPC|DQUOT)$/.test(errorCode(error) ?? '');
    const cure = isFull ? 'Make room where the run, the output and TMPDIR are,' : 'Fix that';
    say(`${messageOf(error)}\n${cure} and run the command again. A run keeps all that it has recorded.`);
    return EXIT.notReady;
  }
  if (/^E(NOTDIR|ISDIR|EXIST|NAMETOOLONG|LOOP)$/.test(errorCode(error) ?? '')) {
    say(`${messageOf(error)}\nCheck the path.`);
    return EXIT.input;
  }
  say(`This is a bug in exgen; CONTRIBUTING.md says how to report it.\n${(error as Error)?.stack ?? error}`);
  return EXIT.bug;
}

/** Data that is cut short, as by a full disk, must not pass for whole. */
export function watchOutput(): void {
  process.stderr.on('error', () => {});
  let isCutShort = false;
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early, and a closed terminal must not keep a run from being recorded.
    if (isCutShort || code === 'EPIPE' || code === 'ECONNRESET' || process.stdout.isTTY) return;
    isCutShort = true;
    say(`The output is incomplete (${message}). Fix that and run the command again.`);
    process.on('exit', () => (process.exitCode = EXIT.notReady));
  });
}

function say(message: string): void {
  note(paint.stderr('red', 'error:'), message);
}

/** Aborts on Ctrl-C, SIGTERM or SIGHUP, so that a command can remove its temporary files before it ends. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
  return stop.signal;
}
