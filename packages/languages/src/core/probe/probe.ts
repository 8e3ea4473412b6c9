import { encodeText, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { findLanguage } from '../../lookup.ts';
import { BREAKDOWNS, type SuiteOptions, type Testable, type Variant } from '../suite/framework.ts';
import { openSuite, type Suite } from '../suite/suite.ts';
import { parseStatements } from '../syntax/statements.ts';
import { observeCalls } from './calls.ts';
import type { Call } from './driver.ts';
import type { Observation } from './observation.ts';

/** A text on stdin, or calls that run in order and share their variables. A call may be given as its code. */
type ProbeInput = { stdin: string } | { calls: readonly (Call | string)[] };

/** Shows what programs do on inputs, in a sandbox that stays warm from one program to the next. */
export interface Probe extends AsyncDisposable {
  /**
   * For each input, one observation for each of its calls, or one of the run on stdin. It is undefined for what did not
   * run, such as code that does not compile. The calls of one `run` share a process, and so the program's global state
   * and the time limit. What this machine lacks is thrown, as by a `Suite`.
   */
  run(program: Tree, inputs: readonly ProbeInput[], limits: ProbeLimits): Promise<(Observation | undefined)[][]>;
}

type ProbeLimits = Pick<Variant, 'timeLimitMs' | 'seed' | 'mostTimeouts'>;

/** The programs get the exercise's dependencies and data files, and none of its tests. `host` is as for `openSuite`. */
export function openProbe(exercise: Testable, options: SuiteOptions, host?: Suite): Probe {
  const { settings, solution, tests } = exercise;
  const language = findLanguage(settings.language);
  let [callSuite, stdinSuite]: (Suite | undefined)[] = [];

  async function runCalls(
    variant: Variant,
    inputs: (readonly (Call | string)[])[],
  ): Promise<(Observation | undefined)[][]> {
    if (inputs.length === 0) return [];
    if (!language?.calls)
      throw new ExgenError(
        'environment',
        `exgen cannot call a program in ${settings.language}. Give it its input on stdin.`,
      );
    const {
      calls: driver,
      extensions: [extension],
    } = language;
    callSuite ??= await openSuite(
      {
        settings: { ...settings, framework: driver.framework, mount: driver.usesMount ? settings.mount : undefined },
        solution,
        tests: driver.tests(tests),
      },
      options,
      host,
    );
    const sequences = await Promise.all(
      inputs.map((calls) => Promise.all(calls.map((call) => toCall(call, extension)))),
    );
    return observeCalls(callSuite, driver, variant, sequences);
  }

  async function runStdin(variant: Variant, inputs: string[]): Promise<(Observation | undefined)[][]> {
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
      const ofCalls = await runCalls(
        variant,
        inputs.flatMap((input) => ('calls' in input ? [input.calls] : [])),
      );
      const ofStdin = await runStdin(
        variant,
        inputs.flatMap((input) => ('stdin' in input ? input.stdin : [])),
      );
      return inputs.map((input) => ('calls' in input ? ofCalls : ofStdin).shift() ?? []);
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
