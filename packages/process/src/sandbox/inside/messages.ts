// What exgen and the supervisor say to each other: one JSON object per line, with bytes in base64.
// This folder runs inside the sandbox, and imports nothing from outside itself.

export interface Setup {
  /** Whether the supervisor has a process namespace to itself. */
  confined: boolean;
  /** `prlimit` with its options, which starts every program. Empty without isolation. */
  launcher: string[];
  /** Goes before that, and takes away the supervisor's capability. */
  dropCapability: string[];
  /** Contains `work`, `home` and `report`. */
  root: string;
  /** Further folders that a reset empties. */
  scratch: string[];
  /** Read-only mounts, which may be inside those folders. */
  mounts: string[];
  /** The most that `root` and each scratch folder may contain. */
  diskBytes: number;
  /** The most that one file may contain. */
  fileBytes: number;
}

export interface Allowance {
  /** CPU time plus time spent asleep. Waiting for a busy machine does not count. */
  timeMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export interface Program {
  argv: string[];
  env: Record<string, string>;
  /** In place of the usual limit on its stack, if the machine allows so much. */
  stackBytes?: number;
}

export interface Server extends Program {
  /**
   * It answers each request in a fork. Given the argument `--isolate` and CAP_SYS_ADMIN, it puts those forks where they
   * cannot reach it or the supervisor, and gives the capability up, before it loads anything of a candidate's.
   */
  canIsolate?: boolean;
}

export type Command =
  | { op: 'reset' }
  | { op: 'idle-clock' }
  | { op: 'put'; files: [path: string, content: string][]; areExecutable: boolean }
  | { op: 'get'; path: string }
  | { op: 'exec'; program: Program; stdin: string; allowance: Allowance }
  | {
      op: 'call';
      server: Server;
      message: string;
      allowance: Allowance;
      files: [path: string, content: string][];
      result?: string;
    };

export type Excess = 'time' | 'memory' | 'output' | 'disk';

export interface Finished {
  /** The limit at which it was stopped. */
  excess: Excess | null;
  /** Both null when a server answered and lives on. */
  code: number | null;
  signal: string | null;
  /** All that a program printed, or the line that a server answered. */
  stdout: string;
  /** Its end only. */
  stderr: string;
  /** The file that a call asked for, unless a limit was passed. */
  result?: string | null;
  timeMs: number;
  /** What it took beyond that, waiting for a CPU. */
  waitedMs: number;
  /** It left a file, a System V object or a used port, which stays until the next reset. */
  leftState: boolean;
  /** It ran out of reach of the server and the supervisor. */
  isolated: boolean;
}

export type Reply = { heartbeat: true } | { error: string } | { value: Finished | string | null };

export const HEARTBEAT_MS = 1000;
