import { basename } from 'node:path';
import { BREAKDOWNS, type SuiteResult, type Variant } from '../suite/framework.ts';
import type { Suite } from '../suite/suite.ts';
import type { Call, CallDriver, Task } from './driver.ts';
import { type Observation, readObservation } from './observation.ts';

const MOST_BUILDS = 12;
const MOST_TIMEOUTS = 2;

/** Runs all sequences in one process. A call that does not compile, or that ends the process, is left out of the next try. */
export async function observeCalls(
  suite: Suite,
  driver: CallDriver,
  variant: Variant,
  sequences: readonly (readonly (Call | undefined)[])[],
): Promise<(Observation | undefined)[][]> {
  let next = 0;
  const numbered = sequences.map((calls) => calls.map((call) => call && { ...call, id: next++ }));
  let tasks = numbered.map((sequence) => sequence.filter((task) => task !== undefined));
  const seen = new Map<number, Observation>();
  let timeouts = 0;
  for (let builds = 0; builds < MOST_BUILDS && timeouts <= MOST_TIMEOUTS && tasks.flat().length > 0; builds++) {
    const { files: written, owners = [] } = driver.write(tasks, variant.files);
    const run = await suite.run({ ...variant, files: new Map([...variant.files, ...written]) });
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
  return numbered.map((sequence) => sequence.map((task) => task && seen.get(task.id)));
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
