import { join } from 'node:path';
import type { Allowance, Finished, Program, Setup } from './messages.ts';
import { type Meter, startMeter } from './meter.ts';
import { killAll, ownPeakBytes } from './processes.ts';

const STDERR_KEPT = 64 * 1024;
const SERVER_START: Allowance = { timeMs: 60_000, memoryBytes: 2 ** 31, outputBytes: 2 ** 20 };
/** How long a server has to answer once the variant that it forked is dead. */
const SERVER_GRACE_MS = 200;

interface Child {
  process: Bun.Subprocess;
  meter?: Meter;
  stdout: Buffer[];
  stderr: Buffer;
  onLine?: () => void;
  drained: Promise<unknown>;
}

let server: (Child & { key: string }) | undefined;

export function killLeftovers(setup: Setup): Promise<void> {
  return killAll(setup.confined, server?.process.pid);
}

/** The server is waited for, or its CPU time would be missing from that of exgen's process tree. */
export async function stopAll(setup: Setup): Promise<void> {
  await killAll(setup.confined);
  await server?.process.exited;
}

/** Runs a program to its end, or to the first limit. */
export async function exec(setup: Setup, program: Program, stdin: Buffer, allowance: Allowance): Promise<Finished> {
  const meter = startMeter(setup, allowance);
  let child: Child;
  try {
    // A Blob arrives as a seekable file, which programs that measure their input need.
    child = start(setup, program, stdin.length > 0 ? new Blob([new Uint8Array(stdin)]) : 'ignore');
  } catch (error) {
    meter.stop();
    throw error;
  }
  child.meter = meter;
  await Promise.race([child.process.exited, meter.exceeded]);
  const { timeMs } = meter.stop();
  await killLeftovers(setup);
  await child.process.exited;
  await Promise.race([child.drained, Bun.sleep(2000)]);
  // A peak between two polls shows only here. A child's figure starts at that of its parent.
  const peaked = Number(child.process.resourceUsage()?.maxRSS ?? 0) > Math.max(allowance.memoryBytes, ownPeakBytes());
  return finish(child, { excess: meter.stop().excess ?? (peaked ? 'memory' : null), timeMs });
}

/**
 * Sends one line to a warm server and waits for one line. A server says `ready` once, when it has started. It is
 * started on first use, and again after it hung or ended.
 */
export async function call(setup: Setup, program: Program, message: string, allowance: Allowance): Promise<Finished> {
  const key = JSON.stringify(program);
  if (server?.key !== key || !isAlive(server)) {
    await killAll(setup.confined);
    server = Object.assign(start(setup, program, 'pipe'), { key });
    const greeting = await awaitLine(setup, server, SERVER_START);
    if (Buffer.from(greeting.stdout, 'base64').toString() !== 'ready\n') {
      server = undefined;
      const cause = Buffer.from(greeting.stderr, 'base64').toString().trim() || 'it gave no reason.';
      throw new Error(`${program.argv[0]} did not start: ${cause}`);
    }
  }
  const answer = awaitLine(setup, server, allowance);
  const input = server.process.stdin as Bun.FileSink;
  input.write(`${message}\n`);
  Promise.resolve(input.flush()).catch(() => {});
  return answer;
}

async function awaitLine(setup: Setup, child: Child, allowance: Allowance): Promise<Finished> {
  const meter = startMeter(setup, allowance);
  let answered = false;
  const line = new Promise<void>((done) => {
    child.onLine = () => {
      answered = true;
      done();
    };
  });
  Object.assign(child, { meter, stdout: [], stderr: Buffer.alloc(0) });
  await Promise.race([line, child.process.exited, meter.exceeded]);
  const used = meter.stop();
  await killAll(setup.confined, child.process.pid);
  if (!answered) await Promise.race([line, child.drained, Bun.sleep(SERVER_GRACE_MS)]);
  if (!answered) {
    await killAll(setup.confined);
    await child.process.exited;
  }
  return finish(child, used);
}

function start({ launcher, root }: Setup, { argv, env }: Program, stdin: Blob | 'ignore' | 'pipe'): Child {
  const spawned = Bun.spawn([...launcher, ...argv], {
    cwd: join(root, 'work'),
    env: { ...process.env, PATH: `${join(root, 'home/bin')}:${process.env.PATH}`, ...env },
    stdin,
    stdout: 'pipe',
    stderr: 'pipe',
  });
  const read = async (stream: ReadableStream<Uint8Array>, keep: (chunk: Buffer) => void): Promise<void> => {
    for await (const chunk of stream) {
      child.meter?.countOutput(chunk.length);
      keep(Buffer.from(chunk));
    }
  };
  const child: Child = {
    process: spawned,
    stdout: [],
    stderr: Buffer.alloc(0),
    drained: Promise.all([
      read(spawned.stdout, (chunk) => {
        child.stdout.push(chunk);
        if (chunk.includes(0x0a)) child.onLine?.();
      }),
      read(spawned.stderr, (chunk) => {
        child.stderr = Buffer.concat([child.stderr, chunk]).subarray(-STDERR_KEPT);
      }),
    ]),
  };
  return child;
}

function isAlive({ process: { exitCode, signalCode } }: Child): boolean {
  return exitCode === null && signalCode === null;
}

function finish(child: Child, used: Pick<Finished, 'excess' | 'timeMs'>): Finished {
  const stdout = Buffer.concat(used.excess === 'output' ? child.stdout.slice(0, 1) : child.stdout);
  return {
    ...used,
    code: child.process.exitCode,
    signal: child.process.signalCode?.toString() ?? null,
    stdout: stdout.toString('base64'),
    stderr: child.stderr.toString('base64'),
  };
}
