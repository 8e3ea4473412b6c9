import { encodeText, nest, type Tree, textOf } from '@exgen/files';
import { type Allowance, type Sandbox, SandboxLost } from '@exgen/process';
import {
  count,
  ExgenError,
  type Finding,
  type HiddenTests,
  type TestOutcome,
  type ToolVersions,
} from '@exgen/protocol';
import type { Language } from '../../language.ts';
import { DEFAULT_LANGUAGE } from '../../list.ts';
import { findLanguage } from '../../lookup.ts';
import { type Checker, openChecker } from '../io/checker.ts';
import { comparisonFor } from '../io/compare.ts';
import { describeFailure, type TestFailure } from '../io/ending.ts';
import type { BuiltProgram, ProgramBuilder } from '../io/program.ts';
import { runSampleProgram } from '../io/sample.ts';
import { inspectCacheAgain } from '../machine/cache.ts';
import { asOnIdleMachine, mayBeClock } from '../machine/load.ts';
import { asMachineFault, refuseKilledSandbox, requireRoom } from '../machine/machine-fault.ts';
import { borrowSandbox } from '../machine/sandbox-pool.ts';
import { OUTPUT_BYTES } from '../suite/build.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';
import { normaliseSources } from '../suite/sources.ts';
import { mayBeDisturbed } from '../suite/suite.ts';
import { type InputTests, type PreparedTest, prepareTests, readVerdict } from './judges.ts';

const [MOST_DETAILS, LONGEST_DETAIL] = [20, 600];

type Tests = HiddenTests & { language: string };

interface HiddenTestOptions extends SuiteOptions {
  /** For each test. */
  timeLimitMs: number;
  callLimitMs?: number;
  /** After so many timeouts, the other tests are not run. */
  mostTimeouts?: number;
  /** After one failure, they are not. */
  stopsAtFailure?: boolean;
  /** To install for a program or a checker in the default language. */
  packages: readonly string[];
  reusesSandbox: boolean;
}

export interface HiddenTestRun {
  /** One for each test, in their order. */
  tests: TestOutcome[];
  buildErrors: Finding[];
  versions: ToolVersions;
  /** A test needed the program's own objects, and so ran in its process. */
  ranInside?: boolean;
}

/**
 * Puts a program to every test. What the program does is in the result. What this machine lacks is thrown as an
 * `environment` error, and a fault of the tests as an `input` error.
 */
export async function runHiddenTests(program: Tree, hidden: Tests, options: HiddenTestOptions): Promise<HiddenTestRun> {
  try {
    return await buildAndRun(program, hidden, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error instanceof ExgenError ? error : asMachineFault(error);
  }
}

/** Throws unless the reference gives results that a program can be compared with. */
export async function prepareReference(hidden: InputTests & Tests, options: HiddenTestOptions): Promise<void> {
  const exercise = asExercise(new Map(), hidden, options.packages);
  await findLanguage(hidden.language)?.functionTests?.expectedResults(hidden, exercise, options);
}

async function buildAndRun(program: Tree, hidden: Tests, options: HiddenTestOptions): Promise<HiddenTestRun> {
  requireRoom(options.isolation);
  const language = findLanguage(hidden.language);
  if (!language) throw new ExgenError('environment', `exgen has no toolchain for the language "${hidden.language}".`);
  const exercise = asExercise(normaliseSources(program), hidden, options.packages);
  const builder = await (language.functionTests?.prepare({ ...hidden, callLimitMs: options.callLimitMs }, exercise) ??
    language.program.prepare(exercise, options));
  const checker = hidden.checker && (await openChecker(exercise, hidden.checker.file, options));
  try {
    const versions = { ...(await language.program.versions()), ...builder.versions, ...checker?.versions };
    const [broken] = (await checker?.buildErrors()) ?? [];
    if (broken) throw new ExgenError('input', broken.message);
    const prepared = await prepareTests(language.functionTests, hidden, exercise, options);
    const purpose = options.reusesSandbox ? hidden.language : undefined;
    await using lease = await borrowSandbox(purpose, builder.mounts, options);
    const tested = new TestedProgram(language, lease.sandbox, builder, exercise.solution, hidden, checker, options);
    const { tests, buildErrors } = await runAll(tested, prepared, options);
    // Without isolation a program can reach exgen itself, so a new sandbox would protect nothing.
    if (!tested.metLimit && (!lease.sandbox.isExposed || options.isolation === 'none')) lease.keep();
    const statuses = new Set(tests.map(({ status }) => status));
    if (tests.some(({ status }) => status !== 'passed')) requireRoom(options.isolation);
    if (buildErrors.length > 0) inspectCacheAgain();
    // A trivial program must run before failures count. Wrong answers beside right ones need no such proof.
    if (!statuses.has('passed') || !statuses.isSubsetOf(new Set(['passed', 'failed'])))
      await runSampleProgram(language, options);
    return { tests, buildErrors, versions, ranInside: tested.ranInside };
  } finally {
    await Promise.all([builder.close?.(), checker?.close()]);
  }
}

async function runAll(
  tested: TestedProgram,
  prepared: readonly PreparedTest[],
  { mostTimeouts = Number.POSITIVE_INFINITY, stopsAtFailure }: HiddenTestOptions,
): Promise<Omit<HiddenTestRun, 'versions'>> {
  const notBuilt = (buildErrors: Finding[]): Omit<HiddenTestRun, 'versions'> => ({
    tests: prepared.map((_, at) => ({ test: at + 1, status: 'did-not-build', time_ms: 0 })),
    buildErrors,
  });
  const errors = await tested.build();
  if (errors.length > 0) return notBuilt(errors);
  const outcomes: TestOutcome[] = [];
  let [timeouts, details] = [0, 0];
  for (const [at, test] of prepared.entries()) {
    const hasFailed = stopsAtFailure && at > 0 && outcomes[at - 1]?.status !== 'passed';
    const after = timeouts >= mostTimeouts ? count(timeouts, 'timeout') : hasFailed && 'a failure';
    const { detail, output, ...outcome }: Omit<TestOutcome, 'test'> = after
      ? { status: 'not-run', time_ms: 0, error: `It was not run, after ${after}.` }
      : await tested.run(test);
    if (at === 0 && outcome.status !== 'passed' && outcome.status !== 'failed') {
      const deferred = (await tested.built?.check?.()) ?? [];
      if (deferred.length > 0) return notBuilt(deferred);
    }
    if (outcome.status === 'timeout') timeouts++;
    const shown = detail && details++ < MOST_DETAILS && detail.slice(0, LONGEST_DETAIL).toWellFormed();
    outcomes.push({
      test: at + 1,
      ...outcome,
      ...(shown && { detail: shown, ...(output !== undefined && { output }) }),
    });
  }
  return { tests: outcomes, buildErrors: [] };
}

/** One program in its sandbox. */
class TestedProgram {
  /** It met a limit or lost the sandbox, which then goes to no other program. */
  metLimit = false;
  ranInside = false;
  built: BuiltProgram | undefined;
  /** The last test left something that the next must not find. */
  #needsReset = false;

  constructor(
    private readonly language: Language,
    private readonly sandbox: Sandbox,
    private readonly builder: ProgramBuilder,
    private readonly files: Tree,
    private readonly hidden: HiddenTests,
    private readonly checker: Checker | undefined,
    private readonly options: HiddenTestOptions,
  ) {}

  /** A compiler that was killed names no line, and gets a second try. */
  async build(): Promise<Finding[]> {
    const errors = await this.#buildOnce().catch((error) =>
      error instanceof SandboxLost ? undefined : Promise.reject(error),
    );
    if (errors && (errors.length === 0 || errors.some(({ line }) => line))) return errors;
    await this.sandbox.reset();
    return this.#buildOnce();
  }

  async #buildOnce(): Promise<Finding[]> {
    await this.sandbox.put(nest(this.files, 'work'));
    const built = await this.builder.build(this.sandbox, this.files, { seed: 0, mayDefer: true });
    if ('errors' in built) return built.errors;
    this.built = built;
    return [];
  }

  run(test: PreparedTest): Promise<Omit<TestOutcome, 'test'>> {
    const sources = [...this.files.keys()].map((path) => textOf(this.files, path));
    if (this.hidden.style === 'assert' || this.hidden.style === 'unittest') sources.push(test.input);
    return asOnIdleMachine(
      this.sandbox,
      () => this.#runUndisturbed(test),
      ({ status, detail }) =>
        this.built !== undefined && (status === 'failed' || status === 'crash') && mayBeClock([detail], sources),
    );
  }

  async #runUndisturbed(test: PreparedTest): Promise<Omit<TestOutcome, 'test'>> {
    const { timeLimitMs, memoryBytes, isolation, signal } = this.options;
    const allowance: Allowance = { timeMs: timeLimitMs, memoryBytes, outputBytes: OUTPUT_BYTES };
    const { crash } = this.language.program;
    const losses: SandboxLost[] = [];
    // Once may be the fault of this machine or of an earlier test. Twice, from a clean start, is this test's.
    for (let tries = 0; tries < 2; tries++) {
      signal?.throwIfAborted();
      if (!this.built || this.#needsReset) await this.sandbox.reset().then(() => this.build());
      const execution = await this.built?.start(encodeText(test.input), [], allowance).catch((error) => {
        if (error instanceof SandboxLost) losses.push(error);
        else if (tries > 0) throw error;
      });
      this.metLimit ||= !execution || execution.excess !== null;
      this.#needsReset = execution?.leftState === true;
      if (!execution || execution.excess === 'disk') this.built = undefined;
      if (!execution) continue;
      const verdict = test.judge ? undefined : readVerdict(execution);
      this.ranInside ||= !test.judge && execution.stdout.length > 0;
      const needsResult = this.hidden.style === 'call';
      const failure = verdict ?? describeFailure(execution, this.sandbox.root, timeLimitMs, needsResult, crash);
      if (tries === 0 && mayBeDisturbed(failure?.detail)) continue;
      // Only these programs can be given packages.
      const absent = this.language.functionTests && failure?.detail && this.builder.absentPackage?.(failure.detail);
      if (absent) throw new ExgenError('environment', absent);
      const wrong = failure ?? (await this.#judge(test, execution.stdout));
      const output = wrong && !failure && { output: startOf(execution.stdout) };
      return { status: 'passed', time_ms: execution.timeMs, ...wrong, ...output };
    }
    refuseKilledSandbox(losses, isolation);
    return { status: 'crash', time_ms: 0, error: 'It ended or froze the test runner.' };
  }

  async #judge({ input, answer = '', judge }: PreparedTest, output: Buffer): Promise<TestFailure | undefined> {
    if (!this.checker) {
      const detail = judge?.(output);
      return detail === undefined ? undefined : { status: 'failed', error: 'The answer is wrong.', detail };
    }
    const { checker_args = [] } = comparisonFor(this.hidden.compare, '');
    const test = { id: '', input: encodeText(input), answer: encodeText(answer) };
    const verdict = await this.checker.judge(test, output, checker_args);
    if (verdict?.broken) throw new ExgenError('input', verdict.message);
    return verdict && { status: 'failed', error: 'The checker rejects the answer.', detail: verdict.message };
  }
}

function startOf(output: Buffer): string {
  return `${output.subarray(0, LONGEST_DETAIL)}${output.length > LONGEST_DETAIL ? '…' : ''}`;
}

/** In the shape that the toolchains of exercises take. */
function asExercise(
  solution: Tree,
  { language, checker }: Pick<Tests, 'language' | 'checker'>,
  packages: readonly string[],
): Testable {
  const tests = new Map([[DEFAULT_LANGUAGE.functionTests?.packageList ?? '', encodeText(packages.join('\n'))]]);
  if (checker) tests.set(checker.file, encodeText(checker.code));
  return { settings: { title: 'Solution', language }, solution, tests };
}

/** An exercise that declares these packages of the default language, for `resolveDependencies`. */
export function exerciseWithPackages(packages: readonly string[]): Testable {
  const { settings, ...parts } = asExercise(new Map(), { language: DEFAULT_LANGUAGE.id }, packages);
  return { ...parts, settings: { ...settings, framework: 'io' } };
}
