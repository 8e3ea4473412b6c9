import type { Case } from '@exgen/protocol';

/** A line of a samples file. */
export interface Sample {
  task_id: string;
  solution: string;
}

export interface Verdict {
  /** Whether it passes, by the name of each figure that the benchmark has. */
  passes: { all: boolean; base?: boolean };
  /** What the scorer says of a failure. */
  why: string;
}

export interface Work {
  /** A folder of the peer's own, which stays from round to round. */
  folder: string;
  /** The command's arguments, of which the first is the dataset. */
  paths: string[];
  cases: Case[];
  /** Grouped by case, in the order of `cases`. */
  samples: Sample[];
  workers: number;
}

/** A benchmark's own scorer. */
export interface Harness {
  /** Of its command. */
  name: string;
  peer: string;
  /** The help for each argument. */
  arguments: Record<string, string>;
  /** The formats of dataset that it scores. */
  formats: string[];
  /** Installs it, and gives what scores the samples, in their order. */
  prepare(work: Work): Promise<() => Promise<Verdict[]>>;
}
