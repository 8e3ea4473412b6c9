import type { Tree } from '@exgen/files';
import type { Allowance, Execution, Sandbox } from '@exgen/process';
import type { ExerciseSettings, Finding, Isolation, ToolVersions } from '@exgen/protocol';

/** One program to test: the solution, the starter, or a changed copy of either. */
export interface Variant {
  /** The folder by which findings name its files, such as `solution`. */
  name: string;
  files: Tree;
  /** CPU time plus time asleep: for all tests together or, with io tests, for each. Building does not count. */
  timeLimitMs: number;
  /** Runs only the tests with these ids. */
  select?: readonly string[];
  /** Seeds hashing, random numbers and, with `shuffle`, the order of the tests. */
  seed?: number;
  shuffle?: boolean;
  /** Stops at the first test that fails. */
  failFast?: boolean;
  /** It is not a changed copy of the solution, so it may need a package that the solution does not. */
  isIndependent?: boolean;
  /** For io tests: the file to start, in place of the exercise's. */
  main?: string;
  /** Stops io tests after so many timeouts. */
  mostTimeouts?: number;
  /** In place of the io tests. Nothing is compared: each result has the `output`. */
  inputs?: readonly Uint8Array[];
  /** With these, the outputs for `inputs` are compared after all. */
  answers?: readonly Uint8Array[];
  /** Builds it so that undefined behaviour ends it, where the language has any. */
  sanitize?: boolean;
  /** Which one to be, if the files hold several mutants. */
  mutant?: number;
  /** The result gets what the program wrote to `exgen-output.jsonl` in its home folder. */
  wantsOutput?: boolean;
}

export interface SuiteOptions {
  isolation: Isolation;
  memoryBytes: number;
  signal?: AbortSignal;
  /** io tests run on the `jit` of the language. */
  usesJit?: boolean;
}

/** The ways in which a program can be stopped short, the most telling first. */
export const BREAKDOWNS = ['timeout', 'memory', 'output-limit', 'crash'] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export interface TestResult {
  /** The same in every run. */
  id: string;
  /** What people call it, where the id does not say. */
  title?: string;
  /** `skipped` includes tests that are expected to fail. An `unreported` test is declared, but gave no result. */
  status: 'passed' | 'failed' | 'skipped' | 'unreported' | Breakdown;
  message?: string;
  /** Where it failed or, short of that, where it is declared. */
  file?: string;
  line?: number;
  /** What it is worth, where the framework says so. */
  points?: number;
  /** What the program got of that. Default: all if it passed, and otherwise none. */
  earned?: number;
  /** Known for io tests only. */
  timeMs?: number;
  output?: string;
  exitCode?: number | null;
}

export interface SuiteResult {
  /** `passed` takes at least one passed test, and no other than passed and skipped ones. */
  status: 'passed' | 'failed' | 'did-not-build' | 'no-tests-ran' | Breakdown;
  tests: TestResult[];
  /** What kept the program from building or finishing. */
  diagnostics: Finding[];
  /** What `timeLimitMs` limits: all tests, or the slowest io test. */
  timeMs: number;
  /** See `wantsOutput`. */
  output?: string;
}

/** What a runner saw. Its files are relative to the sandbox's `work` folder. */
export interface TestReport {
  execution: Execution;
  /** The framework came to its regular end. */
  finished: boolean;
  tests: TestResult[];
  buildErrors: Finding[];
  /** Why no test may have run. */
  notes?: Finding[];
}

/** A trivial exercise, by file name. If it does not pass, the machine is at fault. */
export type SampleExercise = Record<'solution' | 'tests', Record<string, string>>;

/** What has been fetched or started for one exercise. */
export interface Dependencies {
  mounts: readonly string[];
  /** Of tools beside the framework's own, and of what was fetched, as `fetchedPackages` gives it. */
  versions?: ToolVersions;
  /** The real package whose absence `message` reports, with the cure. */
  absentPackage?(message: string, status?: SuiteResult['status']): string | undefined;
  /** Why a declared dependency could not be fetched, where the tests may run without it. */
  unresolved?: string;
  close?(): Promise<void>;
}

/** A framework, made ready for one exercise. */
export interface PreparedFramework extends Dependencies {
  /** In place of the sandbox's usual limit on processes and threads. */
  processes?: number;
  /** Its programs reserve far more memory than they use, as sanitizers do. */
  reservesMemory?: boolean;
  /** Absolute paths that the tests expect, with the paths in the sandbox that they lead to. */
  links?: Record<string, string>;
  /** It keeps something in its sandbox that a run with other tests could upset. */
  needsOwnSandbox?: boolean;
  /** In place of the toolchain's, where this exercise needs tools that that one does not use. */
  sample?(): SampleExercise;
  /** The files to lay over each program, if not the exercise's tests as they are. */
  tests?: Tree;
  /** Where the exercise's settings can name test files. Default: whether `isTestFile` holds for one of them. */
  mayHaveTests?: boolean;
  /** The program and the tests are in `work` already, and the variant's files are named as they lie there. */
  run(sandbox: Sandbox, variant: Variant, allowance: Allowance): Promise<TestReport>;
}

/** All of an exercise that a toolchain reads. */
export interface Testable {
  settings: ExerciseSettings;
  solution: Tree;
  tests: Tree;
}

/** A way to test programs: a test framework, or io tests. */
export interface Framework {
  /** Its own name first, then those that it stands in for. */
  names: readonly string[];
  /** The names under which it reports versions. This and `versions` default to those of the language's `program`. */
  tools?: readonly string[];
  sample: SampleExercise;
  isTestFile(path: string): boolean;
  /** Whether the exercise's files ask for it, where its settings name no framework. */
  isNamedBy?(exercise: Testable): boolean;
  /** Its platform always runs the tests in one order, so `shuffle` does nothing. */
  keepsOrder?: boolean;
  /** A run with another seed gains nothing from the earlier ones: it starts its interpreter anew, and builds nothing. */
  startsAnewForSeed?(exercise: Testable): Promise<boolean>;
  /** The tests start the program as a whole, though their source does not show it. */
  startsProgram?(exercise: Testable): boolean;
  /** A program that holds several mutants would not show which of them build. */
  buildsMutantsAlone?(exercise: Testable): boolean;
  /** The same tests for the framework of the language's `replay`, where only that one can record their calls. */
  recordingTests?(exercise: Testable): Tree | undefined;
  /** Puts what exgen can fetch of it into the user's cache. */
  install?(): Promise<unknown>;
  /** This and `prepare` throw an `environment` error, with the cure, when a tool is missing. */
  versions?(): Promise<ToolVersions>;
  /** Resolves what the exercise declares, outside the sandbox and without running any of its code. */
  prepare(exercise: Testable, options: SuiteOptions): Promise<PreparedFramework>;
}
