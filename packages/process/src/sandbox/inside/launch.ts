import { join } from 'node:path';
import { installIdleClock } from './idle-clock.ts';
import type { Allowance, Finished, Program, Server, Setup } from './messages.ts';
import { type Meter, startMeter, type Usage } from './meter.ts';
import { killAll, listLiving, ownPeakBytes, readProc } from './processes.ts';
import { wipe } from './workspace.ts';

const STDERR_KEPT = 64 * 1024;
/** Without isolation, a process that got away may keep a pipe open. */
const DRAIN_MS = 2000;
const SERVER_START: Allowance = { timeMs: 60_000, memoryBytes: 2 ** 31, outputBytes: 2 ** 20 };
/** How long a server has to answer once the variant that it forked is dead. */
const SERVER_GRACE: Allowance = { timeMs: 200, memoryBytes: Infinity, outputBytes: Infinity };
const HAS_ANY_STACK = /^Max stack size +\S+ +unlimited/m.test(readProc('self/limits'));

interface Child {
  process: Bun.Subprocess;
  meter?: Meter;
  stdout: Buffer[];
  stderr: Buffer;
  onLine?: () => void;
  drained: Promise<unknown>;
  /** A server's own processes, which outlive its requests. */
  own: number[];
  isolated: boolean;
}

let server: (Child & { key: string }) | undefined;
/** No program has run since the last reset, so none can have put its own files in the place of a server's. */
let isWiped = false;
/** Goes before the launcher, once the sandbox has the idle clock. */
let withClock: string[] = [];

/** Puts all later programs on the idle clock. False when this machine cannot. */
export async function useIdleClock(setup: Setup): Promise<boolean> {
  withClock = await installIdleClock(setup);
  if (withClock.length === 0) return false;
  await stopAll(setup);
  return true;
}

export async function reset(setup: Setup): Promise<void> {
  await killLeftovers(setup);
  wipe(setup);
  isWiped = true;
}

function killLeftovers(setup: Setup): Promise<void> {
  return killAll(setup.confined, server && isAlive(server) ? server.own : []);
}

/** The server is waited for, or its CPU time would be missing from that of exgen's process tree. */
export async function stopAll(setup: Setup): Promise<void> {
  await killAll(setup.confined);
  await server?.process.exited;
}

/** Runs a program to its end, or to the first limit. */
export async function exec(setup: Setup, program: Program, stdin: Buffer, allowance: Allowance): Promise<Finished> {
  isWiped = false;
  // Bun puts the input into a memory file.
  const meter = startMeter(setup, { ...allowance, memoryBytes: allowance.memoryBytes + stdin.length });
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
  const used = meter.stop();
  await killLeftovers(setup);
  await child.process.exited;
  await Promise.race([child.drained, Bun.sleep(DRAIN_MS)]);
  // A peak between two polls shows only here. A child's figure starts at that of its parent.
  const peaked = Number(child.process.resourceUsage()?.maxRSS ?? 0) > Math.max(allowance.memoryBytes, ownPeakBytes());
  return finish(child, { ...used, excess: meter.stop().excess ?? (peaked ? 'memory' : null) });
}

/**
 * Sends one line to a warm server and waits for one line. A server says `ready` once, when it has started. It is
 * started on first use, and again after it hung or ended.
 */
export async function call(
  setup: Setup,
  program: Server,
  message: string,
  allowance: Allowance,
  outputFile?: string,
): Promise<Finished> {
  const key = JSON.stringify(program);
  if (server?.key !== key || !isAlive(server)) {
    server = undefined;
    // A program can replace the clock's library, which must then not be loaded with the capability.
    const isolates = setup.confined && isWiped && withClock.length === 0 && program.canIsolate === true;
    // AppArmor may forbid the use of the capability. The server then works without it, and says so in each answer.
    const started = await startServer(setup, program, isolates).catch((error) =>
      isolates ? startServer(setup, program, false) : Promise.reject(error),
    );
    server = Object.assign(started, { key });
  }
  isWiped = false;
  const answer = awaitLine(setup, server, allowance, outputFile);
  const input = server.process.stdin as Bun.FileSink;
  input.write(`${message}\n`);
  Promise.resolve(input.flush()).catch(() => {});
  return answer;
}

async function startServer(setup: Setup, { argv, env }: Program, isolates: boolean): Promise<Child> {
  await killAll(setup.confined);
  const child = isolates
    ? start({ ...setup, dropCapability: [] }, { argv: [...argv, '--isolate'], env }, 'pipe')
    : start(setup, { argv, env }, 'pipe');
  const meter = startMeter(setup, SERVER_START);
  const hasSpoken = await nextLine(child, meter);
  meter.stop();
  if (hasSpoken && Buffer.concat(child.stdout).toString() === 'ready\n')
    return Object.assign(child, { own: isolates ? listLiving(true) : [child.process.pid], isolated: isolates });
  await killAll(setup.confined);
  await Promise.race([child.drained, Bun.sleep(DRAIN_MS)]);
  throw new Error(`${argv[0]} did not start: ${child.stderr.toString().trim() || 'it gave no reason.'}`);
}

async function awaitLine(setup: Setup, child: Child, allowance: Allowance, outputFile?: string): Promise<Finished> {
  Object.assign(child, { stdout: [], stderr: Buffer.alloc(0) });
  const meter = startMeter(setup, allowance, outputFile);
  await nextLine(child, meter);
  const used = meter.stop();
  await killAll(setup.confined, child.own);
  if (!hasLine(child)) {
    const grace = startMeter(setup, SERVER_GRACE);
    await nextLine(child, grace);
    grace.stop();
  }
  if (!hasLine(child)) {
    await killAll(setup.confined);
    await Promise.all([child.process.exited, Promise.race([child.drained, Bun.sleep(DRAIN_MS)])]);
  }
  // What it wrote to stderr before its answer may be next in the event loop.
  await new Promise(setImmediate);
  return finish(child, used);
}

/** False when the child ends, or passes a limit, before it has written a line. */
async function nextLine(child: Child, meter: Meter): Promise<boolean> {
  const { promise: line, resolve } = Promise.withResolvers<void>();
  Object.assign(child, { meter, onLine: resolve });
  await Promise.race([line, child.process.exited, meter.exceeded]);
  return hasLine(child);
}

function hasLine({ stdout }: Child): boolean {
  return stdout.some((chunk) => chunk.includes(0x0a));
}

function start(setup: Setup, { argv, env, stackBytes }: Program, stdin: Blob | 'ignore' | 'pipe'): Child {
  const { dropCapability, launcher, root } = setup;
  const spawned = Bun.spawn([...dropCapability, ...withClock, ...withLimits(launcher, stackBytes), ...argv], {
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
    own: [],
    isolated: false,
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

/** A shell takes as long to start as most programs of io tests, so it is left out where `prlimit` can set the stack. */
function withLimits(launcher: string[], stackBytes: number | undefined): string[] {
  const limited = launcher.length > 0 ? [...launcher, '--'] : [];
  if (!stackBytes) return limited;
  if (limited.length > 0 && HAS_ANY_STACK) return [...launcher, `--stack=${stackBytes}:`, '--'];
  return [...limited, '/bin/sh', '-c', `ulimit -s ${stackBytes / 1024} 2>/dev/null; exec "$0" "$@"`];
}

function isAlive({ process: { exitCode, signalCode } }: Child): boolean {
  return exitCode === null && signalCode === null;
}

function finish(child: Child, used: Usage): Finished {
  const stdout = Buffer.concat(used.excess === 'output' ? child.stdout.slice(0, 1) : child.stdout);
  return {
    ...used,
    isolated: child.isolated,
    code: child.process.exitCode,
    signal: child.process.signalCode?.toString() ?? null,
    stdout: stdout.toString('base64'),
    stderr: child.stderr.toString('base64'),
  };
}
