import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratchFolder, removeFolder, type Tree } from '@exgen/files';
import { ExgenError, type Isolation } from '@exgen/protocol';
import { BUN } from '../guardian.ts';
import { findBubblewrap, sandboxError } from './availability.ts';
import { confine, HARD_LIMITS, mountsFor, SANDBOX_ROOT, SCRATCH_FOLDERS } from './bubblewrap.ts';
import { Channel, SandboxLost } from './channel.ts';
import type { Allowance, Command, Finished, Program, Server, Setup } from './inside/messages.ts';
import { systemCallFilter } from './system-calls.ts';

interface SandboxOptions {
  isolation: Isolation;
  /** Files and folders of this machine that toolchains need. They appear read-only, at their own paths. */
  mounts: readonly string[];
  /** The most processes and threads, where the usual limit is too low. */
  processes?: number;
  /** Lifts the limit on the memory that one process may reserve. What is used stays limited. */
  reservesMemory?: boolean;
  /** Absolute paths that lead to paths under `root`. Without isolation there are none. */
  links?: Record<string, string>;
  /** Aborting it closes the sandbox. */
  signal?: AbortSignal;
}

export type Execution = Omit<Finished, 'stdout' | 'result' | 'isolated' | 'waitedMs'> & {
  stdout: Buffer;
  result?: Buffer;
};

/** What goes with a call, to spare two round trips: `files` are put before it, and `result` is got after it. */
export interface Transfer {
  files?: Tree;
  result?: string;
}

const INSIDE = join(import.meta.dirname, 'inside');

/** A sandbox with isolation has started in this process. */
let hasConfined = false;

/**
 * A live sandbox with the folders `work`, `home` and `report` under `root`. `home/bin` leads PATH. Its methods take
 * paths relative to `root`, and throw `SandboxLost` when it dies under them; `reset` then restarts it.
 */
export class Sandbox {
  readonly root: string;
  readonly #options: SandboxOptions;
  readonly #abort = (): void => void this.#channel?.close();
  #channel: Channel | undefined;
  #isExposed = false;
  #hasIdleClock: boolean | undefined;
  #spent = { timeMs: 0, waitedMs: 0 };

  constructor(options: SandboxOptions) {
    this.#options = options;
    this.root = options.isolation === 'sandbox' ? SANDBOX_ROOT : realpathSync(makeScratchFolder());
    options.signal?.addEventListener('abort', this.#abort);
  }

  /** A program has run within reach of the supervisor or of a server, so a reset may not undo all that it did. */
  get isExposed(): boolean {
    return this.#isExposed;
  }

  /** By all programs so far: the time that counts, and that which they waited for a CPU. */
  get spent(): { timeMs: number; waitedMs: number } {
    return this.#spent;
  }

  get hasIdleClock(): boolean {
    return this.#hasIdleClock === true;
  }

  /**
   * From now on the clocks and timers of programs do not count the time that a busy machine takes from them. It ends a
   * warm server, and keeps the files. False when this machine cannot, for lack of Linux or of `cc`.
   */
  async useIdleClock(): Promise<boolean> {
    return (this.#hasIdleClock ??= (await this.#send({ op: 'idle-clock' })) !== null);
  }

  /** Makes the next `reset` start a new sandbox. */
  async discard(): Promise<void> {
    await this.#channel?.close();
  }

  /** Leaves no file and no process of earlier programs, but for a warm server. The first call starts the sandbox. */
  async reset(): Promise<void> {
    try {
      if (this.#channel) return void (await this.#send({ op: 'reset' }));
    } catch {
      await this.#channel?.close();
    }
    await this.#start();
  }

  async put(files: Tree, { areExecutable = false } = {}): Promise<void> {
    await this.#send({ op: 'put', files: encode(files), areExecutable });
  }

  async get(path: string): Promise<Buffer | undefined> {
    const content = await this.#send({ op: 'get', path });
    return typeof content === 'string' ? Buffer.from(content, 'base64') : undefined;
  }

  /** Runs a program in `work`, and ends whatever it leaves running. */
  exec(program: Program, allowance: Allowance, stdin: Uint8Array = new Uint8Array()): Promise<Execution> {
    return this.#execute({ op: 'exec', program, stdin: stdin.toBase64(), allowance });
  }

  /** Sends one JSON line to a warm server, which is started if need be. `stdout` is the line that it answers. */
  call(
    server: Server,
    message: unknown,
    allowance: Allowance,
    { files = new Map(), result }: Transfer = {},
  ): Promise<Execution> {
    return this.#execute({
      op: 'call',
      server,
      message: JSON.stringify(message),
      allowance,
      files: encode(files),
      result,
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#options.signal?.removeEventListener('abort', this.#abort);
    await this.#channel?.close();
    if (this.#options.isolation === 'none') removeFolder(this.root);
  }

  async #start(): Promise<void> {
    const tools = this.#options.isolation === 'sandbox' ? await findBubblewrap() : undefined;
    const mounts = tools
      ? mountsFor([process.execPath, tools.prlimit, tools.setpriv, INSIDE, ...this.#options.mounts])
      : [];
    const { root } = this;
    const { processes = HARD_LIMITS.processes, reservesMemory = false, links } = this.#options;
    const setup: Setup = {
      confined: !!tools,
      launcher: tools ? [tools.prlimit, `--nproc=${processes}`] : [],
      dropCapability: tools ? [tools.setpriv, '--inh-caps=-sys_admin', '--'] : [],
      root,
      scratch: tools ? SCRATCH_FOLDERS : [],
      mounts,
      diskBytes: HARD_LIMITS.diskBytes,
      fileBytes: HARD_LIMITS.fileBytes,
    };
    const env = {
      PATH: tools ? '/usr/local/bin:/usr/bin:/bin' : (process.env.PATH ?? ''),
      HOME: join(root, 'home'),
      TMPDIR: tools ? '/tmp' : join(root, 'home'),
      LANG: 'C.UTF-8',
      TZ: 'UTC',
      CI: 'true',
      NO_COLOR: '1',
      BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
    };
    const supervisor = [...BUN, join(INSIDE, 'main.ts'), JSON.stringify(setup)];
    this.#options.signal?.throwIfAborted();
    this.#isExposed = false;
    this.#channel = tools
      ? new Channel(
          confine(tools, mounts, env, { processes, reservesMemory, links }, supervisor),
          {},
          systemCallFilter(),
        )
      : new Channel(supervisor, env);
    try {
      await this.#send({ op: 'reset' });
    } catch (error) {
      if (!(error instanceof SandboxLost)) throw error;
      throw tools
        ? sandboxError(error.signal ? `it was killed by ${error.signal}.` : error.message)
        : new ExgenError('environment', `The test runner did not start: ${error.message}`);
    }
    hasConfined ||= !!tools;
    if (this.#hasIdleClock) this.#hasIdleClock = (await this.#send({ op: 'idle-clock' })) !== null;
  }

  async #execute(command: Command): Promise<Execution> {
    const wasExposed = this.#isExposed;
    this.#isExposed = true;
    const finished = await this.#send(command);
    if (typeof finished !== 'object' || finished === null)
      throw new SandboxLost('The supervisor answered out of turn.');
    const { isolated, waitedMs, ...execution } = finished;
    this.#spent = { timeMs: this.#spent.timeMs + execution.timeMs, waitedMs: this.#spent.waitedMs + waitedMs };
    this.#isExposed = wasExposed || !isolated;
    return {
      ...execution,
      stdout: Buffer.from(finished.stdout, 'base64'),
      stderr: Buffer.from(finished.stderr, 'base64').toString(),
      result: finished.result ? Buffer.from(finished.result, 'base64') : undefined,
    };
  }

  async #send(command: Command): Promise<Finished | string | null> {
    if (!this.#channel) throw new Error('Call reset() first.');
    try {
      return await this.#channel.send(command);
    } finally {
      this.#options.signal?.throwIfAborted();
    }
  }
}

function encode(files: Tree): [path: string, content: string][] {
  return [...files].map(([path, bytes]) => [path, bytes.toBase64()]);
}

let probed: Promise<string> | undefined;

/** Starts a sandbox, unless one has shown that it works. Gives the version of bubblewrap, or throws the cause and the fix. */
export function probeSandbox(): Promise<string> {
  probed ??= (async () => {
    await using sandbox = new Sandbox({ isolation: 'sandbox', mounts: [] });
    if (!hasConfined) await sandbox.reset();
    return (await findBubblewrap()).version;
  })();
  return probed;
}
