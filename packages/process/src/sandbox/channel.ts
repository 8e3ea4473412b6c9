import { randomUUID } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratchFolder, parseJson, removeFolder } from '@exgen/files';
import { z } from 'zod';
import { Capture } from '../capture.ts';
import { guard, unguard } from '../guardian.ts';
import { isAtWork, killTagged, signalGroup, TAG_VARIABLE } from '../process-tree.ts';
import { atMost } from '../run-process.ts';
import { type Command, type Finished, HEARTBEAT_MS, type Reply } from './inside/messages.ts';

const SILENT_BEATS = 20;
const LONGEST_REPLY = 192 * 2 ** 20;

// The supervisor shares its sandbox with untrusted code, so its replies are checked.
const ReplySchema: z.ZodType<Reply> = z.union([
  z.object({ heartbeat: z.literal(true) }),
  z.object({ error: z.string() }),
  z.object({
    value: z
      .object({
        excess: z.enum(['time', 'memory', 'output', 'disk']).nullable(),
        code: z.number().nullable(),
        signal: z.string().nullable(),
        stdout: z.string(),
        stderr: z.string(),
        result: z.string().nullish(),
        timeMs: z.number().min(0),
        waitedMs: z.number(),
        isolated: z.boolean(),
        leftState: z.boolean(),
      })
      .or(z.string())
      .nullable(),
  }),
]);

/** The supervisor ended or fell silent. The message is what it wrote to stderr. */
export class SandboxLost extends Error {
  /** What killed the outermost process, unless exgen did. */
  signal: string | undefined;
}

/** The line to one supervisor process. */
export class Channel {
  readonly #process: Bun.Subprocess<'pipe', 'pipe', 'pipe'>;
  readonly #tag = randomUUID();
  readonly #stderr = new Capture(8192);
  readonly #ended: Promise<void>;
  #waiting: PromiseWithResolvers<Finished | string | null> | undefined;
  #lost: SandboxLost | undefined;
  #silentBeats = 0;
  #wasKilled = false;

  /** The process can read `attachment` from descriptor 3. */
  constructor(argv: string[], env: Record<string, string>, attachment?: Uint32Array) {
    const attached = attachment === undefined ? [] : [openUnnamed(attachment)];
    guard(this.#tag);
    this.#process = Bun.spawn(argv, {
      cwd: '/',
      env: { ...env, [TAG_VARIABLE]: this.#tag },
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', ...attached],
    });
    for (const descriptor of attached) closeSync(descriptor);
    guard(this.#tag, this.#process.pid);
    this.#ended = this.#watch();
  }

  /** Throws `SandboxLost`, or an `Error` with the supervisor's reason. */
  async send(command: Command): Promise<Finished | string | null> {
    if (this.#lost) throw this.#lost;
    const waiting = Promise.withResolvers<Finished | string | null>();
    this.#waiting = waiting;
    try {
      this.#process.stdin.write(`${JSON.stringify(command)}\n`);
      Promise.resolve(this.#process.stdin.flush()).catch(() => {});
    } catch {
      // The process has ended, which its watcher reports.
    }
    return waiting.promise;
  }

  /** When this returns, no process of the sandbox is alive. */
  async close(): Promise<void> {
    try {
      await this.#process.stdin.end();
    } catch {
      // It has ended already.
    }
    await atMost(1000, this.#ended);
    this.#kill();
    await this.#ended;
  }

  async #watch(): Promise<void> {
    // Beats are counted, not timed, so that a suspended exgen does not blame the sandbox on waking.
    const watchdog = setInterval(() => {
      // On a busy machine, a program's many threads can keep the supervisor from a CPU for minutes.
      if (this.#silentBeats > 0 && isAtWork(this.#process.pid, 'bwrap')) return;
      if (++this.#silentBeats > SILENT_BEATS) this.#kill();
    }, HEARTBEAT_MS);
    const streams = Promise.all([this.#readReplies(), this.#readStderr()]);
    await this.#process.exited;
    clearInterval(watchdog);
    signalGroup(this.#process.pid, 'SIGKILL');
    await killTagged(this.#tag);
    await atMost(1000, streams);
    unguard(this.#tag);
    this.#lost = new SandboxLost(this.#stderr.text());
    if (!this.#wasKilled) this.#lost.signal = this.#process.signalCode?.toString();
    this.#waiting?.reject(this.#lost);
  }

  async #readReplies(): Promise<void> {
    let pending = '';
    for await (const chunk of this.#process.stdout) {
      const [first = '', ...rest] = Buffer.from(chunk).toString('latin1').split('\n');
      const lines = [pending + first, ...rest];
      pending = lines.pop() ?? '';
      this.#silentBeats = 0;
      if (pending.length > LONGEST_REPLY || !lines.every((line) => this.#deliver(line))) return this.#kill();
    }
  }

  #deliver(line: string): boolean {
    const { data: reply } = ReplySchema.safeParse(parseJson(Buffer.from(line, 'latin1').toString()));
    if (reply && 'error' in reply) this.#waiting?.reject(new Error(reply.error));
    if (reply && 'value' in reply) this.#waiting?.resolve(reply.value);
    return reply !== undefined;
  }

  async #readStderr(): Promise<void> {
    for await (const chunk of this.#process.stderr) this.#stderr.add(chunk);
  }

  #kill(): void {
    if (this.#process.exitCode !== null || this.#process.signalCode !== null) return;
    this.#wasKilled = true;
    signalGroup(this.#process.pid, 'SIGKILL');
  }
}

/** A descriptor from which to read this content. Its file is gone at once, so that none is left when exgen ends. */
function openUnnamed(content: Uint32Array): number {
  const folder = makeScratchFolder();
  try {
    writeFileSync(join(folder, 'content'), content);
    return openSync(join(folder, 'content'), 'r');
  } finally {
    removeFolder(folder);
  }
}
