import { basename } from 'node:path';
import type { Tree } from '@exgen/files';
import type { Suite, SuiteResult } from '@exgen/languages';
import { RUN_FAILURES } from '../../findings.ts';
import type { Solution } from '../example.ts';
import type { Step } from '../steps.ts';
import { leadingValue } from '../values/value.ts';
import { c } from './c.ts';
import type { Driver, Task } from './driver.ts';
import { javascript, python } from './interpreted.ts';
import { java } from './java.ts';
import { type Observation, readObservation } from './observation.ts';

export const DRIVERS: Record<string, Driver> = { python, javascript, typescript: javascript, java, c };

const MOST_BUILDS = 12;
const MOST_TIMEOUTS = 2;
const PRINTS = /^(?:print(?:ln|f)?|puts|putchar)$/;

export interface Session {
  suite: Suite;
  driver: Driver;
  files: Tree;
  solution: Solution;
  timeLimitMs: number;
}

/** Runs the examples in one program. A statement that does not compile, or that ends the program, is left out of the next try. */
export async function observe(
  { suite, driver, files, solution, timeLimitMs }: Session,
  examples: Step[][],
  seed = 0,
): Promise<Map<Step, Observation>> {
  const steps = examples.flat();
  let id = 0;
  let tasks = examples.map((example) => example.flatMap((step) => taskOf(step, id++, example, solution)));
  const seen = new Map<number, Observation>();
  for (
    let [builds, timeouts] = [0, 0];
    builds < MOST_BUILDS && timeouts <= MOST_TIMEOUTS && tasks.flat().length > 0;
    builds++
  ) {
    const { files: written, owners = [] } = driver.write(tasks, files);
    const run = await suite.run({ name: 'solution', files: new Map([...files, ...written]), timeLimitMs, seed });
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
      const culprit = culpritOf(run, tasks.flat(), observations.at(-1)?.[0] ?? -1);
      if (culprit !== undefined) seen.set(culprit, { printed: '', breakdown: RUN_FAILURES[run.status] });
      faulty.add(culprit);
      if (run.status === 'timeout') timeouts++;
    }
    if (!tasks.flat().some((task) => faulty.has(task.id))) break;
    const isVoid = run.diagnostics
      .filter(({ message }) => /\bvoid\b/.test(message))
      .map(({ line }) => owners[Number(line) - 1]);
    tasks = tasks.map((example) => without(example, faulty, new Set(isVoid)));
  }
  return new Map(
    [...seen].flatMap(([task, observation]) => (steps[task] ? [[steps[task], observation] as const] : [])),
  );
}

function taskOf(step: Step, id: number, example: Step[], { callables }: Solution): Task[] {
  const { statement, claim, isExpectation } = step;
  if (!statement) return [];
  const whole = example.find((each) => !each.statement && each.claim)?.claim;
  const namesakes = callables.filter(({ name }) => name === statement.callee);
  const isVoid =
    namesakes.length > 0 ? namesakes.every(({ givesValue }) => !givesValue) : PRINTS.test(statement.callee ?? '');
  const wantsValue =
    statement.kind === 'expression' && !isVoid && !!(claim || whole || isExpectation || !statement.callee);
  const { value } = leadingValue((claim ?? whole)?.text ?? '') ?? {};
  const sequence = value?.kind === 'named' ? value.inner : value;
  return [{ id, statement, wantsValue, items: sequence && 'items' in sequence ? sequence.items?.length : undefined }];
}

/** The test that was running names it. Where statements run outside the tests, it is the next after the last report. */
function culpritOf({ tests }: SuiteResult, tasks: Task[], lastSeen: number): number | undefined {
  const running = tests.find(({ status }) => status in RUN_FAILURES);
  const named = /task_(\d+)/.exec(running?.id ?? '')?.[1];
  return named ? Number(named) : tasks.find(({ id }) => id > lastSeen)?.id;
}

/** What uses the variables of a faulty statement goes with it. One that only gives no value stays. */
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
