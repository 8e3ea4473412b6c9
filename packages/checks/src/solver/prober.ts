import { encodeText, type Tree } from '@exgen/files';
import { type Call, commonArgs, findLanguage, type Observation, parseStatements } from '@exgen/languages';
import type { ExerciseSettings } from '@exgen/protocol';
import type { CheckContext } from '../context.ts';
import { show } from '../examples-hold/values/value.ts';
import { RUN_FAILURES } from '../findings.ts';
import { openValidators } from '../kills-mutants/validators.ts';
import { isValue } from './expected.ts';
import type { Expected, ProposedPromise } from './proposal.ts';

/** What a program does on a promise's input. */
export interface Result {
  isKept: boolean;
  /** In words that follow a subject. */
  got: string;
}

/** Tries programs on the inputs of promises. */
export interface Prober extends AsyncDisposable {
  /** Those whose input the exercise can take. */
  admit(promises: readonly ProposedPromise[]): Promise<ProposedPromise[]>;
  /** Undefined where nothing was seen: the input did not compile, called what is not there, or took too long. */
  run(files: Tree, promises: readonly ProposedPromise[]): Promise<(Result | undefined)[]>;
}

/** The outputs are compared as those of the tests are, by the exercise's own checker if it has one. */
export function stdinProber(context: CheckContext, timeLimitMs: number): Prober {
  return {
    async admit(promises) {
      const { settings, tests } = context.bundle;
      if (!settings || !commonArgs({ settings, tests })) return [];
      const validate = await openValidators(context);
      const valid = await validate?.(promises.map(stdinOf));
      return promises.filter(({ expected }, at) => 'prints' in expected && (valid?.[at] ?? true));
    },
    async run(files, promises) {
      if (promises.length === 0) return [];
      const inputs = promises.map((each) => encodeText(stdinOf(each)));
      const answers = promises.map(({ expected }) => encodeText('prints' in expected ? expected.prints : ''));
      const run = await context.run({ name: 'solver', files, timeLimitMs, inputs, answers });
      return promises.map((_, at) => {
        const { status, output } = run?.tests[at] ?? {};
        if (status === 'crash') return { isKept: false, got: RUN_FAILURES.crash };
        const isJudged = status === 'passed' || status === 'failed';
        return isJudged ? { isKept: status === 'passed', got: `prints ${JSON.stringify(output)}` } : undefined;
      });
    },
    async [Symbol.asyncDispose]() {},
  };
}

export function callProber(context: CheckContext, settings: ExerciseSettings, timeLimitMs: number): Prober {
  const probe = context.openProbe(settings);
  const numbersAreBooleans = findLanguage(settings.language)?.calls?.numbersAreBooleans ?? false;
  const calls = new Map<ProposedPromise, Call[]>();
  return {
    async admit(promises) {
      for (const promise of promises) calls.set(promise, await callsOf(promise, settings.language));
      return promises.filter((promise) => calls.get(promise)?.length);
    },
    async run(files, promises) {
      const inputs = promises.map((promise) => ({ calls: calls.get(promise) ?? [] }));
      const seen = await probe.run(files, inputs, { timeLimitMs });
      return promises.map(({ expected }, at) => judgeCalls(expected, seen[at] ?? [], numbersAreBooleans));
    },
    [Symbol.asyncDispose]: () => probe[Symbol.asyncDispose](),
  };
}

export function stdinOf({ input }: ProposedPromise): string {
  return input.map((text) => text.replace(/(?<=[^\n])$/, '\n')).join('');
}

/** Empty unless all of it is code, and it ends with an expression. */
export async function callsOf({ input, expected }: ProposedPromise, language: string): Promise<Call[]> {
  const { calls, extensions } = findLanguage(language) ?? {};
  if (!calls || !extensions) return [];
  const parsed = await Promise.all(input.map((code) => parseStatements(extensions[0], code.trim())));
  const statements = parsed.flatMap((each) => each ?? []);
  if (parsed.includes(undefined) || statements.at(-1)?.kind !== 'expression') return [];
  const items = 'returns' in expected && Array.isArray(expected.returns) ? expected.returns.length : undefined;
  return statements.map((statement, at) => ({
    statement,
    wantsValue: at === statements.length - 1 && !('prints' in expected),
    items,
  }));
}

function judgeCalls(
  expected: Expected,
  seen: (Observation | undefined)[],
  numbersAreBooleans: boolean,
): Result | undefined {
  if (seen.some((each) => each?.breakdown === 'crash')) return { isKept: false, got: RUN_FAILURES.crash };
  const last = seen.at(-1);
  if (!last || seen.some((each) => !each || each.breakdown || each.isCut)) return undefined;
  const { value = { kind: 'none' }, error, printed } = last;
  if (error) {
    const isKept =
      'throws' in expected &&
      error.types.some((type) => className(type) === className(expected.throws)) &&
      (expected.message === undefined || error.message.includes(expected.message));
    const got = `throws ${error.types[0]}${error.message && `: ${error.message}`}`;
    return isKept || error.isOwn ? { isKept, got } : undefined;
  }
  // An earlier statement may have called what only the solver's own program has.
  if (seen.some((each) => each?.error && !each.error.isOwn)) return undefined;
  if (!('prints' in expected))
    return {
      isKept: 'returns' in expected && isValue(expected.returns, value, numbersAreBooleans),
      got: `gives ${show(value)}`,
    };
  const all = seen.map((each) => each?.printed).join('');
  const isKept = [printed, all].some((text) => text.trimEnd() === expected.prints.trimEnd());
  return { isKept, got: `prints ${JSON.stringify(printed)}` };
}

function className(name: string): string | undefined {
  return name.split(/[.$]/).at(-1);
}
