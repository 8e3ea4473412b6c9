import { decodeText, type Tree } from '@exgen/files';
import {
  type Callable,
  commonArgs,
  findLanguage,
  Replay,
  readApi,
  readCases,
  readRecording,
  toolchainFor,
} from '@exgen/languages';
import type { ExerciseSettings } from '@exgen/protocol';
import { openCalls, openStdin, Search, SolutionFacts, StatementFacts, type Target } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import { exampleCalls } from '../examples-hold/calls.ts';
import { readSamples } from '../examples-hold/read/samples.ts';
import { promisedInputs } from '../solver/inputs.ts';
import { distinctWords, joinedText } from '../sources.ts';
import { readBlocks } from '../statement/blocks.ts';
import { openValidators } from './validators.ts';

/** New inputs on stdin. Each is a process, and a JVM takes fifty times as long to start as a compiled program. */
const [STDIN_EFFORT, SLOW_STDIN_EFFORT] = [48, 10];
const LONGEST_STATEMENT = 100_000;
/** For inputs that are no larger than those of the tests. */
const STDIN_TIME_MS = 300;

/** Undefined where exgen cannot record the inputs of the tests. `effort` multiplies the number of inputs. */
export async function openSearch(
  context: CheckContext,
  resources: AsyncDisposableStack,
  effort = 1,
): Promise<Search | undefined> {
  const { settings, solution, tests, statement = '' } = context.bundle;
  if (!settings) return undefined;
  const { solution: sources, starter, functions } = await context.assignment();
  const comments = starter.flatMap(({ tokens }) =>
    tokens.flatMap(({ kind, text }) => (kind === 'comment' ? text : [])),
  );
  const told = [statement.slice(0, LONGEST_STATEMENT), ...comments].join('\n\n');
  const isIo = toolchainFor({ settings, solution, tests }).names.includes('io');
  const testsText = isIo ? '' : joinedText(tests);
  const target = await (isIo ? stdinTarget(context, settings) : callTarget(context, settings, resources, testsText));
  if (!target) return undefined;
  const apis = await Promise.all(sources.map(({ path, text }) => readApi(path, text)));
  const callables = apis.flatMap((api) => api?.callables ?? []);
  const called = new Set(target.tested.flat().flatMap(({ input }) => input.map(({ name }) => name)));
  const parameters = callables.flatMap(({ name, parameters }) =>
    called.has(name) ? parameters.map((each) => each.name) : [],
  );
  const demanded = functions.flatMap(({ name, role, isSpecial }) => (role === 'demanded' && !isSpecial ? name : []));
  const used = distinctWords(testsText.replace(/^\s*(?:import|from) .*/gm, ''));
  const isUncalled = ({ name, isPrivate }: Callable): boolean =>
    demanded.includes(name) && !isPrivate && !called.has(name) && !used.has(name);
  const uncalled = isIo ? [] : callables.filter(isUncalled);
  const exercise = {
    uncalled,
    statement: new StatementFacts(told, isIo ? [] : [...called, ...uncalled.map(({ name }) => name)], parameters),
    solution: new SolutionFacts(sources),
    callables: isIo ? [] : callables,
  };
  return Search.open(
    { ...target, effort: target.effort * effort, promised: await promisedInputs(context, target) },
    exercise,
    testsText,
    context.seed,
  );
}

async function stdinTarget(context: CheckContext, settings: ExerciseSettings): Promise<Target | undefined> {
  const { solution, tests, statement = '' } = context.bundle;
  if (!commonArgs({ settings, tests })) return undefined;
  const text = (bytes: Uint8Array | undefined): string => (bytes && decodeText(bytes)) ?? '';
  const known = {
    statement,
    tests: readCases(tests).map(({ input, answer }) => ({ input: text(input), answer: text(answer) })),
    examples: readSamples(await readBlocks(statement.slice(0, LONGEST_STATEMENT))).map(({ input, output }) => ({
      input: `${input}\n`,
      answer: output,
    })),
  };
  const timeLimitMs = STDIN_TIME_MS + 3 * ((await context.solutionRun())?.timeMs ?? 0);
  const effort = findLanguage(settings.language)?.startsSlowly ? SLOW_STDIN_EFFORT : STDIN_EFFORT;
  const validate = await openValidators(context);
  return (
    validate && openStdin(solution, known, effort, (variant) => context.run({ timeLimitMs, ...variant }), validate)
  );
}

async function callTarget(
  context: CheckContext,
  settings: ExerciseSettings,
  resources: AsyncDisposableStack,
  testsText: string,
): Promise<Target | undefined> {
  const { solution, tests } = context.bundle;
  const driver = findLanguage(settings.language)?.replay;
  if (!driver) return undefined;
  const files = await driver.instrument(solution, { settings, solution, tests });
  const timeLimitMs = await context.scaledLimitMs();
  const variant = { name: 'solution', files, timeLimitMs, wantsOutput: true };
  const standIns = toolchainFor({ settings, solution, tests }).recordingTests?.({ settings, solution, tests });
  const run = standIns
    ? await resources.use(await context.openWith(standIns, { ...settings, framework: driver.framework })).run(variant)
    : await context.run(variant);
  const recorded = readRecording(run?.output ?? '');
  if (recorded.inputs.length === 0) return undefined;
  const examples = readRecording(await recordExamples(context, settings, files));
  const suite = resources.use(
    await context.openWith(driver.tests(tests), { ...settings, framework: driver.framework }),
  );
  const isReadable = (field: string): boolean => testsText.includes(`.${field}`);
  const target = await openCalls(
    driver,
    new Replay(driver, suite, solution),
    { tests: recorded, examples },
    isReadable,
  );
  // Recording is slower than testing, and may have been cut short.
  return target && { ...target, isComplete: target.isComplete && run?.status === 'passed' };
}

async function recordExamples(context: CheckContext, settings: ExerciseSettings, instrumented: Tree): Promise<string> {
  const calls = await exampleCalls(context, settings);
  if (calls.length === 0) return '';
  await using probe = context.openProbe(settings);
  return await probe.record(instrumented, calls, { timeLimitMs: await context.scaledLimitMs() });
}
