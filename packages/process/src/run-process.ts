import { randomUUID } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode, messageOf } from '@exgen/protocol';
import { Capture } from './capture.ts';
import { guard, guardAtMost, unguard } from './guardian.ts';
import {
  findByOutputs,
  findTagged,
  killTagged,
  outputSockets,
  signalGroup,
  signalProcess,
  TAG_VARIABLE,
} from './process-tree.ts';

export const OUTPUT_LIMITS = { stdoutKept: 32 * 2 ** 20, stderrKept: 2 ** 20, total: 256 * 2 ** 20 };

/** From SIGTERM to SIGKILL. */
export const GRACE_MS = 2000;
/** How long a descendant may keep the pipes open once the process itself has ended. */
const DRAIN_MS = 300;
/** A shutdown or a batch scheduler signals every process in turn. This is how long exgen waits to see if it is next. */
const SHUTDOWN_MS = 1000;
/** As a shell reports them: SIGHUP, SIGINT, SIGKILL and SIGTERM. */
const ENDED_FROM_OUTSIDE = [129, 130, 137, 143];

export interface ProcessOptions {
  command: readonly string[];
  cwd: string;
  env: Readonly<Record<string, string>>;
  input?: string;
  signal?: AbortSignal;
  /** The guardian kills it soon after this time, even if exgen is suspended and cannot abort `signal`. */
  killAfterMs?: number;
  /** Called when the process itself has ended, before its descendants are. */
  onExit?(): void;
  /** Lets a later exgen find this tree again. Default: a random one. */
  tag?: string;
}

type StopReason = 'cancelled' | 'output-limit';

export type ProcessEnding =
  | { kind: 'exited'; code: number }
  | { kind: 'signalled'; signal: string }
  | { kind: 'cannot-start'; cause: string }
  | { kind: StopReason };

type Pipe = { read(): Promise<{ value?: Uint8Array }> };

interface ProcessResult {
  ending: ProcessEnding;
  stdout: Capture;
  stderr: Capture;
}

/** Runs a trusted program to its end. When this returns, no process of its tree is alive. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const { command, cwd, env, input = '', signal, killAfterMs, onExit, tag = randomUUID() } = options;
  const [stdout, stderr] = [new Capture(OUTPUT_LIMITS.stdoutKept), new Capture(OUTPUT_LIMITS.stderrKept)];
  const unstarted = (ending: ProcessEnding): ProcessResult => ({ ending, stdout, stderr });
  if (signal?.aborted) return unstarted({ kind: 'cancelled' });
  const program = findProgram(command[0] ?? '', cwd, env.PATH);
  if ('cause' in program) return unstarted({ kind: 'cannot-start', cause: program.cause });

  guard(tag);
  const started = performance.now();
  let child: Bun.Subprocess<'pipe', 'pipe', 'pipe'>;
  try {
    child = Bun.spawn([program.path, ...command.slice(1)], {
      cwd,
      env: { ...env, [TAG_VARIABLE]: tag },
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe'],
    });
  } catch (error) {
    unguard(tag);
    const cause = `${command[0]} could not be started (${errorCode(error) ?? messageOf(error)}).`;
    return unstarted({ kind: 'cannot-start', cause });
  }
  const { pid } = child;
  guard(tag, pid);
  if (killAfterMs !== undefined) guardAtMost(tag, killAfterMs + GRACE_MS);
  const outputs = outputSockets(pid);

  let reason: StopReason | undefined;
  let members: number[] = [];
  const timers: Timer[] = [];
  const stop = (why: StopReason): void => {
    if (reason) return;
    reason = why;
    // Taken now, while a descendant that shed the tag can still be traced through its parent.
    members = findTagged(tag);
    signalGroup(pid, 'SIGTERM');
    timers.push(setTimeout(() => signalGroup(pid, 'SIGKILL'), why === 'output-limit' ? 0 : GRACE_MS));
  };
  let onCancel = (): void => {};
  const cancel = (): void => {
    stop('cancelled');
    onCancel();
  };
  const pipes = [child.stdout.getReader(), child.stderr.getReader()] as const;
  const drained = Promise.all([
    collect(pipes[0], stdout, () => stop('output-limit')),
    collect(pipes[1], stderr, () => stop('output-limit')),
  ]);
  signal?.addEventListener('abort', cancel);
  void feed(child.stdin, input);

  const code = await child.exited;
  onExit?.();
  const own: ProcessEnding = child.signalCode
    ? { kind: 'signalled', signal: String(child.signalCode) }
    : { kind: 'exited', code };
  timers.forEach(clearTimeout);
  if (signal && !reason && ENDED_FROM_OUTSIDE.includes(code))
    await atMost(SHUTDOWN_MS, new Promise((done) => (onCancel = () => done(undefined))));
  const stopped = reason;
  signal?.removeEventListener('abort', cancel);

  const isDrained = await atMost(DRAIN_MS, drained);
  signalGroup(pid, 'SIGKILL');
  for (const member of [...members, ...(isDrained ? [] : findByOutputs(outputs))]) signalProcess(member, 'SIGKILL');
  await killTagged(tag, { pid, started });
  await atMost(DRAIN_MS * 10, drained);
  timers.forEach(clearTimeout);
  for (const pipe of pipes) pipe.cancel().catch(() => {});
  unguard(tag);
  return { ending: stopped ? { kind: stopped } : own, stdout, stderr };
}

/** Where the program of a command is, or why it cannot run. */
export function findProgram(name: string, cwd: string, PATH = process.env.PATH): { path: string } | { cause: string } {
  if (!name.includes('/')) {
    // exgen may have been started by its path, on a machine with no `bun` on PATH.
    const path = Bun.which(name, { PATH, cwd }) ?? (name === 'bun' ? process.execPath : null);
    return path ? { path } : { cause: `There is no program "${name}" on PATH.` };
  }
  const path = resolve(cwd, name);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return { cause: `There is no file ${name}.` };
  try {
    accessSync(path, constants.X_OK);
    return { path };
  } catch {
    return { cause: `${name} is not executable; run "chmod +x" on it.` };
  }
}

/** Waits for `promise`, but no longer than `ms`. Tells whether it was in time. */
export async function atMost(ms: number, promise: Promise<unknown>): Promise<boolean> {
  let timer: Timer | undefined;
  const late = new Promise<boolean>((done) => (timer = setTimeout(done, ms, false)));
  return Promise.race([promise.then(() => true), late]).finally(() => clearTimeout(timer));
}

/** Given the bytes, Bun would make stdin a file, which an event loop such as Python's refuses to watch. */
async function feed(stdin: Bun.FileSink, input: string): Promise<void> {
  try {
    await Promise.all([stdin.write(input), stdin.end()]);
  } catch {
    // A program need not read its request.
  }
}

async function collect(pipe: Pipe, capture: Capture, onExcess: () => void): Promise<void> {
  try {
    for (let chunk = await pipe.read(); chunk.value; chunk = await pipe.read()) {
      capture.add(chunk.value);
      if (capture.bytes > OUTPUT_LIMITS.total) onExcess();
    }
  } catch {
    // A pipe that breaks has ended.
  }
}
