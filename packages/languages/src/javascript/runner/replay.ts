// Runs a batch of recorded calls on the solution and on changed copies of it. Their loops and functions
// call `$exgenTick`, and a trap calls `$exgenTrap`.
import { setSystemTime, test } from 'bun:test';
import { openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Batch } from '../../core/replay/driver.ts';
import type { Input, Outcome, Step, Term } from '../../core/replay/terms.ts';
import { dropTimers, replaceTimers, settles } from './replay-timers.ts';
import { seededRandom } from './seed.ts';
import { hasMethods, isOwnPrototype, OPAQUE, toTerm, toValue, watchErrors } from './terms.ts';

export interface BatchFile extends Batch {
  modules: string[];
  classes: string[];
  /** A promise may wait for more than timers, such as for a file. */
  waitsOutside: boolean;
}

type Names = Record<string, unknown>;
type Callable = ((...args: unknown[]) => unknown) & (new (...args: unknown[]) => unknown);
/** `outcomes` is null where the steps ran out. */
type Run = { outcomes: Outcome[] | null; effort: number };

/** In calls of a function and turns of a loop. */
const [MOST_STEPS, LEAST_STEPS, STEP_FACTOR] = [20_000, 1000, 10];
const [LONGEST_PRINTED, MOST_OVERRUNS, MOST_YIELDED] = [4000, 3, 100];
const OVER_A_YEAR_MS = 400.3 * 24 * 3600 * 1000;
const OBJECT: Term = { kind: 'object', id: 0 };
const OUT_OF_STEPS = new Error('It has used all its steps.');

const [batchPath = ''] = new Bun.Glob('**/exgen-batch.json').scanSync({ absolute: true, dot: true });
const batch: BatchFile = JSON.parse(readFileSync(batchPath, 'utf8'));
const folder = dirname(batchPath);
const imported = new Set(batch.inputs.flat().flatMap(({ module }) => module ?? []));
const output = openSync(join(process.env.HOME ?? '', 'exgen-output.jsonl'), 'a');
const seed = Number(process.env.EXGEN_SEED);
const describeError = watchErrors();
const loaded = new Map<string, Names>();

let [stepsLeft, printed, isTrapped] = [0, '', false];

// Not within the test, which Bun would end at the first promise that is rejected unseen.
await runBatch();
test('the batch has ended', () => {});

async function runBatch(): Promise<void> {
  replaceSurroundings();
  const loadSteps = await load(100 * MOST_STEPS);
  const expected: Run[] = [];
  for (const [input, steps] of batch.inputs.entries()) {
    expected.push(loadSteps === undefined ? { outcomes: null, effort: 0 } : await run(steps, input, MOST_STEPS));
    if (batch.programs.length === 0) report({ program: -1, input, outcomes: expected[input]?.outcomes });
  }
  for (const [program, { path, text }] of batch.programs.entries()) {
    const file = join(folder, path);
    const original = readFileSync(file);
    writeFileSync(file, text);
    const steps = await load(LEAST_STEPS + STEP_FACTOR * (loadSteps ?? 0));
    if (steps === undefined) report({ program, input: 0, outcomes: null });
    else await reportDeviations(program, expected);
    writeFileSync(file, original);
    report({ program, isDone: true });
  }
}

function report(line: object): void {
  writeSync(output, `${JSON.stringify(line)}\n`);
}

function tick(): void {
  if (--stepsLeft < 0) throw OUT_OF_STEPS;
}

function replaceSurroundings(): void {
  const print = (text: unknown): boolean => {
    if (printed.length < LONGEST_PRINTED) printed += text;
    return true;
  };
  // As a test sees it that replaces `console.log`.
  const log = (...values: unknown[]): boolean => print(`${values.map(String).join(' ')}\n`);
  const refuse = (): never => {
    throw new Error('A replay does not do this.');
  };
  Object.assign(console, { log, info: log, debug() {}, warn() {}, error() {} });
  process.on('unhandledRejection', () => {});
  Object.assign(process, { exit: refuse });
  Object.assign(process.stdout, { write: print });
  Object.assign(globalThis, { $exgenTick: tick, $exgenTrap: () => (isTrapped = true), fetch: async () => refuse() });
  replaceTimers();
  // What depends on today's date then fails to repeat with another seed.
  if (seed !== 0) setSystemTime(new Date(Date.now() + OVER_A_YEAR_MS));
}

/** Imports the program afresh. Gives the steps that this took, or undefined if it fails. */
async function load(limit: number): Promise<number | undefined> {
  for (const module of batch.modules) delete require.cache[join(folder, module)];
  [stepsLeft, isTrapped] = [limit, false];
  Math.random = seededRandom(seed);
  try {
    for (const module of imported) loaded.set(module, await import(join(folder, module)));
  } catch {
    return undefined;
  }
  return stepsLeft < 0 || isTrapped ? undefined : limit - stepsLeft;
}

async function reportDeviations(program: number, expected: readonly Run[]): Promise<void> {
  let [found, overruns] = [0, 0];
  for (const [input, { outcomes: wanted, effort }] of expected.entries()) {
    if (!wanted) continue;
    const { outcomes } = await run(batch.inputs[input] as Input, input, LEAST_STEPS + STEP_FACTOR * effort);
    if (Bun.deepEquals(outcomes, wanted)) continue;
    report({ program, input, outcomes });
    if (!outcomes) overruns++;
    if (input < batch.decisive || ++found >= batch.most || overruns === MOST_OVERRUNS) return;
  }
}

async function run(steps: Input, number: number, limit: number): Promise<Run> {
  stepsLeft = limit;
  Math.random = seededRandom(seed * batch.inputs.length + number);
  dropTimers();
  const [results, outcomes]: [unknown[], Outcome[]] = [[], []];
  for (const step of steps) {
    [printed, isTrapped] = ['', false];
    let [result, outcome, isReturned]: [unknown, Outcome, boolean] = [undefined, {}, false];
    try {
      const args = step.args.map((term) => toValue(term, results));
      result = call(step, args, results);
      isReturned = true;
      if (step.isAsync) result = await awaited(result);
      outcome = describeResult(result, step, args, results);
    } catch (error) {
      const { types, isRaised } = describeError(error);
      // A test cannot tell whether it comes at once or from the promise.
      outcome = { error: { types, isRaised: isRaised && (isReturned || !step.isAsync) } };
    }
    // The program may have caught either error.
    if (stepsLeft < 0) return { outcomes: null, effort: limit };
    if (isTrapped) outcome = { error: { types: ['Trap'], isRaised: false } };
    results.push(result);
    outcomes.push(printed ? { ...outcome, printed: printed.slice(0, LONGEST_PRINTED) } : outcome);
  }
  return { outcomes, effort: limit - stepsLeft };
}

function call({ kind, name, owner, module = '', receiver }: Step, args: unknown[], results: unknown[]): unknown {
  const isExport = receiver === undefined && !owner;
  const holder = (receiver === undefined ? owner && findExport(module, owner) : results[receiver]) as Names;
  const member = (isExport ? findExport(module, name) : holder[name]) as Callable;
  if (kind === 'get') return member;
  return kind === 'new' ? new member(...args) : Reflect.apply(member, holder, args);
}

/** The default export goes by a name of its own. */
function findExport(module: string, name: string): unknown {
  const names = loaded.get(module) ?? {};
  return name in names ? names[name] : names.default;
}

async function awaited(result: unknown): Promise<unknown> {
  if (!(result instanceof Promise) || (await settles(result, tick)) || batch.waitsOutside) return result;
  stepsLeft = -1;
  return undefined;
}

function describeResult(result: unknown, step: Step, args: unknown[], results: unknown[]): Outcome {
  if (Object.prototype.toString.call(result) === '[object Generator]')
    return { value: describeYielded(result as Generator) };
  const value = hasMethods(result) ? OBJECT : describe(result);
  if (result !== undefined) return { value };
  const changed = step.args.map((term, at) => (term.kind === 'object' ? term : describe(args[at])));
  // An object may order its keys in another way than its term does.
  const isChanged = (term: Term, at: number): boolean =>
    ('items' in term || 'entries' in term) && !Bun.deepEquals(changed[at], describe(toValue(term, results)));
  return step.args.some(isChanged) ? { value, changed } : { value };
}

/** A test of an endless one, or of an error that comes only as it is read, cannot be written as a list. */
function describeYielded(generator: Generator): Term {
  try {
    const items = generator.take(MOST_YIELDED).toArray();
    const term = items.length < MOST_YIELDED ? describe(items) : OPAQUE;
    return term.kind === 'list' ? { ...term, type: 'Generator' } : OPAQUE;
  } catch {
    return OPAQUE;
  }
}

function describe(whole: unknown): Term {
  return toTerm(whole, (value) => (isOwnPrototype(Object.getPrototypeOf(value), batch.classes) ? OBJECT : undefined));
}
