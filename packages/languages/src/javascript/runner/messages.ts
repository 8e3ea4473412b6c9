// What exgen and the programs of this folder say to each other. They run in the sandbox, on Node or on Bun.

/** The same for all variants of an exercise. Paths of the exercise are relative to the work folder. */
export interface Settings {
  /** The `node_modules` with what the exercise declares. */
  packages?: string;
  /** The runner's package.json. */
  runner: string;
  /** They run whatever the exercise's config says. */
  files: string[];
  /** They run if the config names them as tests. */
  otherFiles: string[];
  /** Options of the runner's command line. */
  options: Record<string, string | boolean>;
  /** The exercise does not set Jest up, so `import` and TypeScript must work unasked. */
  isBare?: boolean;
}

export interface Request {
  /** To build is to compile, which is not part of a program's time. */
  step: 'both' | 'build' | 'test';
  /** The program's own sources. */
  sources: string[];
  select: readonly string[] | null;
  seed: number;
  shuffle: boolean;
  failFast: boolean;
  timeMs: number;
}

export interface Reply {
  /** It did nothing, since the build may take long and must be a step of its own. */
  needsBuild?: boolean;
  /** Without what the runner took for itself, where the server knows that. */
  timeMs?: number;
  /** The server ended the run at its time limit. */
  isOverdue?: boolean;
  /** The run left something that cannot be undone, so the next needs a new server. */
  isSpent?: boolean;
}
