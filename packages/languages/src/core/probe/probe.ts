import { basename } from 'node:path';
import { encodeText, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { findLanguage } from '../../lookup.ts';
import { BREAKDOWNS, type SuiteOptions, type SuiteResult, type Testable, type Variant } from '../suite/framework.ts';
import { openSuite, type Suite } from '../suite/suite.ts';
import { parseStatements } from '../syntax/statements.ts';
import type { Call, CallDriver, Task } from './driver.ts';
import { type Observation, readObservation } from './observation.ts';

const MOST_BUILDS = 12;
const MOST_TIMEOUTS = 2;

/** A text on stdin, or calls that run in order and share their variables. A call may be given as its code. */
type ProbeInput = { stdin: string } | { calls: readonly (Call | string)[] };

/** Shows what programs do on inputs, in a sandbox that stays warm from one program to the next. */
export interface Probe extends AsyncDisposable {
  /**
   * For each input, one observation for each of its calls, or one of the run on stdin. It is undefined for what did not
   * run, such as code that does not compile. The calls of one `run` share a process, and so the program's global state
   * and the time limit. What this machine lacks is thrown, as by a `Suite`.
   */
  run(program: Tree, inputs: readonly ProbeInput[], limits: ProbeLimits): Promise<Observations>;
  /** Runs calls on a program that a `ReplayDriver` has instrumented, and gives what that has written. */
  record(program: Tree, inputs: readonly (readonly Call[])[], limits: ProbeLimits): Promise<string>;
}

type Observations = (Observation | undefined)[][];
type Observed = { observations: Observations; output?: string };
type ProbeLimits = Pick<Variant, 'timeLimitMs' | 'seed' | 'mostTimeouts'>;

/** The programs get the exercise's dependencies and data files, and none of its tests. `host` is as for `openSuite`. */
export function openProbe(exercise: Testable, options: SuiteOptions, host?: Suite): Probe {
  const { settings, solution, tests } = exercise;
  const language = findLanguage(settings.language);
  let [callSuite, stdinSuite]: (Suite | undefined)[] = [];

  async function runCalls(variant: Variant, inputs: readonly (readonly (Call | string)[])[]): Promise<Observed> {
    if (inputs.length === 0) return { observations: [] };
    if (!language?.calls)
      throw new ExgenError(
        'environment',
        `exgen cannot call a program in ${settings.language}. Give it its input on stdin.`,
      );
    const [driver, extension] = [language.calls, language.extensions[0]];
    const own = { ...settings, framework: driver.framework, mount: driver.usesMount ? settings.mount : undefined };
    callSuite ??= await openSuite({ settings: own, solution, tests: driver.tests(tests) }, options, host);
    const sequences = await Promise.all(
      inputs.map((calls) => Promise.all(calls.map((call) => toCall(call, extension)))),
    );
    return observeCalls(callSuite, driver, variant, sequences);
  }

  async function runStdin(variant: Variant, inputs: string[]): Promise<Observations> {
    if (inputs.length === 0) return [];
    stdinSuite ??= await openSuite({ ...exercise, settings: { ...settings, framework: 'io' } }, options, host);
    const run = await stdinSuite.run({ ...variant, inputs: inputs.map(encodeText) });
    return inputs.map((_, index) => {
      const { output, status, message } = run.tests[index] ?? {};
      const breakdown = BREAKDOWNS.find((each) => each === status);
      return [output === undefined ? undefined : { printed: output, breakdown, cause: message }];
    });
  }

  return {
    async run(files, inputs, limits) {
      const variant = { name: 'solution', files, ...limits };
      const sequences = inputs.flatMap((input) => ('calls' in input ? [input.calls] : []));
      const texts = inputs.flatMap((input) => ('stdin' in input ? input.stdin : []));
      const [ofCalls, ofStdin] = [(await runCalls(variant, sequences)).observations, await runStdin(variant, texts)];
      return inputs.map((input) => ('calls' in input ? ofCalls : ofStdin).shift() ?? []);
    },
    async record(files, inputs, limits) {
      return (await runCalls({ name: 'solution', files, ...limits, wantsOutput: true }, inputs)).output ?? '';
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([callSuite, stdinSuite].map((suite) => suite?.[Symbol.asyncDispose]()));
    },
  };
}

/** Undefined for code that is not one statement. */
async function toCall(call: Call | string, extension: string): Promise<Call | undefined> {
  if (typeof call !== 'string') return call;
  const [statement, ...more] = (await parseStatements(extension, call)) ?? [];
  return statement && more.length === 0 ? { statement, wantsValue: statement.kind === 'expression' } : undefined;
}

/** Runs all sequences in one process. A call that does not compile, or that ends the process, is left out of the next try. */
async function observeCalls(
  suite: Suite,
  driver: CallDriver,
  variant: Variant,
  sequences: readonly (readonly (Call | undefined)[])[],
): Promise<Observed> {
  let next = 0;
  const numbered = sequences.map((calls) => calls.map((call) => call && { ...call, id: next++ }));
  let tasks = numbered.map((sequence) => sequence.filter((task) => task !== undefined));
  const seen = new Map<number, Observation>();
  let timeouts = 0;
  let output: string | undefined;
  for (let builds = 0; builds < MOST_BUILDS && timeouts <= MOST_TIMEOUTS && tasks.flat().length > 0; builds++) {
    const { files: written, owners = [] } = driver.write(tasks, variant.files);
    const run = await suite.run({ ...variant, files: new Map([...variant.files, ...written]) });
    output = run.output;
    const observations = run.tests
      .map(({ message = '' }) => readObservation(message))
      .filter((each) => each !== undefined);
    for (const [task, observation] of observations) seen.set(task, observation);
    if (run.status === 'passed' || run.status === 'failed' || run.status === 'no-tests-ran') break;
    const faulty = new Set<number | undefined>();
    if (run.status === 'did-not-build') {
      for (const { file, line } of run.diagnostics)
        if (written.has(basename(file ?? '')) && line) faulty.add(owners[line - 1]);
    } else {
      const culprit = findCulprit(run, tasks.flat(), observations.at(-1)?.[0] ?? -1);
      if (culprit !== undefined) seen.set(culprit, { printed: '', breakdown: run.status });
      faulty.add(culprit);
      if (run.status === 'timeout') timeouts++;
    }
    if (!tasks.flat().some((task) => faulty.has(task.id))) break;
    const valueless = run.diagnostics
      .filter(({ message }) => /\bvoid\b/.test(message))
      .map(({ line }) => owners[Number(line) - 1]);
    tasks = tasks.map((sequence) => without(sequence, faulty, new Set(valueless)));
  }
  return { observations: numbered.map((sequence) => sequence.map((task) => task && seen.get(task.id))), output };
}

/** The test that was running names it. Where calls run outside the tests, it is the next after the last report. */
function findCulprit({ tests }: SuiteResult, tasks: Task[], lastSeen: number): number | undefined {
  const running = tests.find(({ status }) => BREAKDOWNS.some((breakdown) => breakdown === status));
  const named = /task_(\d+)/.exec(running?.id ?? '')?.[1];
  return named ? Number(named) : tasks.find(({ id }) => id > lastSeen)?.id;
}

/** What uses the variables of a faulty call goes with it. One that only gives no value stays. */
function without(tasks: Task[], faulty: ReadonlySet<unknown>, valueless: ReadonlySet<unknown>): Task[] {
  const lost = new Set<string>();
  return tasks.flatMap((task) => {
    const { id, wantsValue, statement } = task;
    if (wantsValue && valueless.has(id)) return { ...task, wantsValue: false };
    const isLost =
      faulty.has(id) || statement.variables.some((name) => lost.has(name) && !statement.declares.includes(name));
    for (const name of statement.declares) isLost ? lost.add(name) : lost.delete(name);
    return isLost ? [] : task;
  });
}
