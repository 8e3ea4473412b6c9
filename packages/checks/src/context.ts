import { type BundleReading, type ContestRules, type Part, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import {
  findLanguage,
  type InputValidators,
  openInputValidators,
  openProbe,
  openSuite,
  openSuiteForSeeds,
  type Probe,
  type Suite,
  type SuiteOptions,
  type SuiteResult,
  type Variant,
} from '@exgen/languages';
import {
  type Case,
  changedTools,
  Duration,
  durationMs,
  type EvaluatorContext,
  type ExerciseSettings,
  ExgenError,
  type ToolVersions,
} from '@exgen/protocol';
import { z } from 'zod';
import { type Assignment, readAssignment } from './assignment.ts';
import { Solver, SolverSettings } from './solver/solver.ts';
import type { Submission, SubmissionReport } from './submission.ts';

/** Another program gets this many times the solution's time, and at least the floor. */
const [TIME_FACTOR, TIME_FLOOR_MS] = [5, 3000];
/** After so many io tests have timed out, the others are not run. */
const MOST_TIMEOUTS = 3;
const [USUAL_MEMORY_MB, MOST_MEMORY_MB] = [1024, 3072];

/** The parameters that are not one check's own. */
export const SharedParameters = z.object({
  time_limit: Duration.default('20s').describe("For all of the solution's tests together, or for each io test."),
  memory_mb: z.int().min(64).max(MOST_MEMORY_MB).default(USUAL_MEMORY_MB),
  seed: z.int().min(0).max(1_000_000).default(1).describe('Of every random choice, such as the sample of mutants.'),
  solver: SolverSettings.optional().describe('The model for the checks that need one.'),
});
type SharedParameters = z.infer<typeof SharedParameters>;

export type Environment = Pick<EvaluatorContext, 'isolation'> &
  Partial<EvaluatorContext> & {
    /** The parts that the exercise's format does not have. */
    lacks?: ReadonlySet<Part>;
    /** They come from the format, and never from a candidate, which could soften a check with them. */
    contest?: ContestRules;
    /** Students are meant to read what to write from the tests. Only a format can say so, and no candidate. */
    showsTests?: boolean;
    submissions?: readonly Submission[];
    /** Their names are no part of a verdict, which may be published. */
    onSubmissions?(report: SubmissionReport): void;
    /** Whether a core is left for a second sandbox. It changes no result. */
    hasSpareCore?(): boolean;
  };

/** What the checks look at. The solution and the starter run at most once, and not at all when a part is missing. */
export class CheckContext {
  readonly candidate: Tree;
  readonly bundle: BundleReading;
  readonly lacks: ReadonlySet<Part>;
  readonly showsTests: boolean;
  readonly case: Case | undefined;
  /** For the solution. */
  readonly timeLimitMs: number;
  readonly seed: number;
  readonly solver: Solver | undefined;
  readonly signal: AbortSignal;
  readonly submissions: readonly Submission[];
  readonly onSubmissions: Environment['onSubmissions'];
  readonly #options: SuiteOptions;
  readonly #suites = new Map<string, Suite>();
  readonly #again: () => CheckContext;
  readonly #isContest: boolean;
  /** The languages whose programs run on their JIT compiler. */
  readonly #onJit = new Set<string>();
  readonly #kept = new AsyncDisposableStack();
  #validators: Promise<InputValidators> | undefined;
  #validatorVersions: ToolVersions = {};
  #assignment: Promise<Assignment> | undefined;
  #solutionRun: Promise<SuiteResult | undefined> | undefined;
  #starterRun: Promise<SuiteResult | undefined> | undefined;

  constructor(candidate: Tree, exerciseCase: Case | undefined, parameters: SharedParameters, environment: Environment) {
    const { time_limit, memory_mb, seed, solver } = parameters;
    const { isolation, signal = new AbortController().signal, submissions = [], onSubmissions } = environment;
    this.candidate = candidate;
    this.lacks = environment.lacks ?? new Set();
    this.bundle = readBundle(candidate, this.lacks);
    this.showsTests = environment.showsTests ?? false;
    this.case = exerciseCase;
    this.timeLimitMs = durationMs(time_limit);
    this.seed = seed;
    this.solver = solver && new Solver(solver, seed, { ...environment, signal });
    this.signal = signal;
    this.submissions = submissions;
    this.onSubmissions = onSubmissions;
    this.#again = () => new CheckContext(candidate, exerciseCase, parameters, environment);
    const { contest } = environment;
    const memoryMb = contest && memory_mb === USUAL_MEMORY_MB ? Math.min(contest.memoryMb, MOST_MEMORY_MB) : memory_mb;
    this.#isContest = contest !== undefined;
    this.#options = { isolation, signal, memoryBytes: Math.max(memoryMb, memory_mb) * 2 ** 20 };
  }

  assignment(): Promise<Assignment> {
    return (this.#assignment ??= readAssignment(this.bundle));
  }

  solutionRun(): Promise<SuiteResult | undefined> {
    return (this.#solutionRun ??= this.runAccepted({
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
    const usesJit = this.#onJit.has(language);
    const name = usesJit ? `${language} on its JIT` : language;
    const suite =
      this.#suites.get(name) ??
      (await openSuite({ settings: { ...settings, language }, solution, tests }, { ...this.#options, usesJit }));
    this.#suites.set(name, suite);
    return suite.run({ mostTimeouts: MOST_TIMEOUTS, ...variant });
  }

  /** For a program that should pass. In a contest, it is too slow only if it is so on the judge's JIT compiler too. */
  async runAccepted(variant: Variant, language = this.bundle.settings?.language): Promise<SuiteResult | undefined> {
    const run = await this.run(variant, language);
    if (run?.status !== 'timeout' || !language || !this.isSlowerThanJudge(language)) return run;
    await findLanguage(language)
      ?.program.jit?.versions()
      .catch((error: Error) => {
        const cause = `An accepted program in ${findLanguage(language)?.name} is too slow here, and a contest judge runs it on a faster compiler.`;
        throw new ExgenError('environment', `${cause} ${error.message}`);
      });
    this.#onJit.add(language);
    const again = await this.run(variant, language);
    if (again?.status === 'passed') return again;
    this.#onJit.delete(language);
    return run;
  }

  isSlowerThanJudge(language: string): boolean {
    return this.#isContest && !!findLanguage(language)?.program.jit && !this.#onJit.has(language);
  }

  /** Those in `tests/input_validators/`. */
  inputValidators(settings: ExerciseSettings): Promise<InputValidators> {
    return (this.#validators ??= openInputValidators({ ...this.bundle, settings }, this.#options).then((validators) => {
      this.#validatorVersions = validators.versions;
      return this.keep(validators);
    }));
  }

  /** The solution with other tests than the exercise's own. The caller disposes of it. */
  openWith(tests: Tree, settings: ExerciseSettings): Promise<Suite> {
    return openSuiteForSeeds(
      { settings, solution: this.bundle.solution, tests },
      this.#options,
      this.#suites.get(settings.language),
    );
  }

  /** Shows what the solution, or another program, does on inputs. The caller disposes of it. */
  openProbe(settings: ExerciseSettings): Probe {
    const { solution, tests } = this.bundle;
    return openProbe({ settings, solution, tests }, this.#options, this.#suites.get(settings.language));
  }

  /** The same exercise in sandboxes of its own, for a check that runs beside the others. The caller disposes of it. */
  async apart(): Promise<CheckContext> {
    await this.solutionRun();
    const other = this.#again();
    other.#solutionRun = this.#solutionRun;
    for (const language of this.#onJit) other.#onJit.add(language);
    return other;
  }

  /** For what several checks share. It is disposed of after the last. */
  keep<T extends AsyncDisposable>(resource: T): T {
    return this.#kept.use(resource);
  }

  /** Of every tool that has run. */
  versions(): ToolVersions {
    return Object.assign({}, this.#validatorVersions, ...[...this.#suites.values()].map(({ versions }) => versions));
  }

  /** The tools that have another version by now than when their suite was opened. */
  async changedTools(): Promise<string[]> {
    const changes = [...this.#suites.values()].map(async ({ versions, session }) =>
      changedTools(versions, await session.toolchain.versions()),
    );
    return (await Promise.all(changes)).flat().map(({ tool }) => tool);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#kept.disposeAsync();
    await Promise.all([...this.#suites.values()].map((suite) => suite[Symbol.asyncDispose]()));
  }
}
