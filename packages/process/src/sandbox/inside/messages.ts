// What exgen and the supervisor say to each other: one JSON object per line, with bytes in base64.
// This folder runs inside the sandbox, and imports nothing from outside itself.

export interface Setup {
  /** Whether the supervisor has a process namespace to itself. */
  confined: boolean;
  /** Goes before the command line of every program. */
  launcher: string[];
  /** Contains `work`, `home` and `report`. */
  root: string;
  /** Further folders that a reset empties. */
  scratch: string[];
  /** Read-only mounts, which may be inside those folders. */
  mounts: string[];
  /** The most that `root` and each scratch folder may contain. */
  diskBytes: number;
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
}

export type Command =
  | { op: 'reset' }
  | { op: 'put'; files: [path: string, content: string][] }
  | { op: 'get'; path: string }
  | { op: 'exec'; program: Program; stdin: string; allowance: Allowance }
  | {
      op: 'call';
      server: Program;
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
}

export type Reply = { heartbeat: true } | { error: string } | { value: Finished | string | null };

export const HEARTBEAT_MS = 1000;
