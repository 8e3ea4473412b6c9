import { type BundleReading, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { openSuite, type Suite, type SuiteOptions, type SuiteResult, type Variant } from '@exgen/languages';
import type { Case, Check, ExerciseSettings, ToolVersions } from '@exgen/protocol';
import { type Assignment, readAssignment } from './assignment.ts';
import type { Solver } from './solvable/check.ts';
import type { Thresholds } from './thresholds.ts';

/** Another program gets this many times the solution's time, and at least the floor. */
const [TIME_FACTOR, TIME_FLOOR_MS] = [5, 3000];
/** After so many io tests have timed out, more of them would tell nothing new. */
const MOST_TIMEOUTS = 3;

export type CheckResult = Omit<Check, 'id'> & { metrics?: Record<string, number> };

export const SOLUTION_FAILS: CheckResult = { status: 'skip', message: 'The solution does not pass.' };

/** For the one check that calls a model. */
export interface Solving {
  solver?: Solver;
  env?: Readonly<Record<string, string>>;
  signal?: AbortSignal;
}

export interface ExerciseCheck {
  id: string;
  /** Undefined when the exercise has nothing of the kind that this check is about. */
  run(subject: Subject): Promise<CheckResult | undefined>;
}

/** What the checks look at. The solution and the starter run at most once, and not at all when a part is missing. */
export class Subject {
  readonly candidate: Tree;
  readonly bundle: BundleReading;
  readonly case: Case | undefined;
  /** For the solution. */
  readonly timeLimitMs: number;
  readonly thresholds: Thresholds;
  readonly solving: Solving;
  readonly #options: SuiteOptions;
  readonly #suites = new Map<string, Suite>();
  #assignment: Promise<Assignment> | undefined;
  #solutionRun: Promise<SuiteResult | undefined> | undefined;
  #starterRun: Promise<SuiteResult | undefined> | undefined;

  constructor(
    candidate: Tree,
    subject: Case | undefined,
    timeLimitMs: number,
    thresholds: Thresholds,
    { solver, env, ...options }: SuiteOptions & Solving,
  ) {
    this.candidate = candidate;
    this.bundle = readBundle(candidate);
    this.case = subject;
    this.timeLimitMs = timeLimitMs;
    this.thresholds = thresholds;
    this.solving = { solver, env, signal: options.signal };
    this.#options = options;
  }

  assignment(): Promise<Assignment> {
    return (this.#assignment ??= readAssignment(this.bundle));
  }

  solutionRun(): Promise<SuiteResult | undefined> {
    return (this.#solutionRun ??= this.run({
      name: 'solution',
      files: this.bundle.solution,
      timeLimitMs: this.timeLimitMs,
    }));
  }

  starterRun(): Promise<SuiteResult | undefined> {
    return (this.#starterRun ??= this.scaledLimitMs().then((timeLimitMs) =>
      this.run({ name: 'starter', files: this.bundle.starter, timeLimitMs }),
    ));
  }

  /** The time for a program other than the solution. */
  async scaledLimitMs(): Promise<number> {
    const reference = await this.solutionRun();
    return reference?.status === 'passed' ? Math.max(TIME_FLOOR_MS, TIME_FACTOR * reference.timeMs) : this.timeLimitMs;
  }

  async run(variant: Variant, language = this.bundle.settings?.language): Promise<SuiteResult | undefined> {
    const { settings, solution, tests } = this.bundle;
    if (!settings || !language || tests.size === 0 || variant.files.size === 0) return undefined;
    const suite =
      this.#suites.get(language) ??
      (await openSuite({ settings: { ...settings, language }, solution, tests }, this.#options));
    this.#suites.set(language, suite);
    return suite.run({ mostTimeouts: MOST_TIMEOUTS, ...variant });
  }

  /** The solution with other tests than the exercise's own. The caller disposes of it. */
  openWith(tests: Tree, settings: ExerciseSettings): Promise<Suite> {
    return openSuite(
      { settings, solution: this.bundle.solution, tests },
      this.#options,
      this.#suites.get(settings.language),
    );
  }

  /** Of every tool that has run. */
  versions(): ToolVersions {
    return Object.assign({}, ...[...this.#suites.values()].map(({ versions }) => versions));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#suites.values()].map((suite) => suite[Symbol.asyncDispose]()));
  }
}
