import { join } from 'node:path';
import { ChecksParameters, checkExercise } from '@exgen/checks';
import { removeFolder, writeTree } from '@exgen/files';
import { SUITE_RUNS, type SuiteRun } from '@exgen/languages';
import { type EvaluatorResponse, ExgenError } from '@exgen/protocol';
import { exgenCheck } from '../exercises.ts';
import type { Race } from '../race.ts';
import type { JavaExercise } from './exercises.ts';
import { javac, launchTests, mvnTest } from './tools.ts';

/** A fresh build takes seconds, so it is timed on a sample, and the race compares the time for one variant. */
const SAMPLE = 3;

/** All checks of one exercise, beside a fresh build of the variants that they run. */
export async function freshBuildRace(exercise: JavaExercise, scratch: string): Promise<Race> {
  const { response, runs } = await record(exercise);
  const { name, libraries } = exercise;
  const ofTests = runs.filter((run) => run.exercise === runs[0]?.exercise && !run.variant.wantsOutput);
  // One that hangs would cost the fresh build its whole time limit, and weigh too much in so small a sample.
  const ending = ofTests.filter(({ result }) => result.status === 'passed' || result.status === 'failed');
  const sample = ending.filter((_, place) => place % Math.ceil(ending.length / SAMPLE) === 0);
  if (sample[0]?.result.status !== 'passed') throw new ExgenError('input', `The solution of ${name} does not pass.`);
  const folderOf = (run: SuiteRun): string => join(scratch, `${runs.indexOf(run)}`);
  const label = (run: SuiteRun): string => `whether variant ${runs.indexOf(run) + 1} of ${name} passes`;
  const layOut = (): void => {
    removeFolder(scratch);
    for (const run of sample) writeTree(run.work, folderOf(run));
  };
  const usesMaven = sample[0].work.has('pom.xml');
  if (usesMaven) {
    // This fetches Maven's plug-ins.
    layOut();
    await mvnTest(folderOf(sample[0]));
  }
  const passes = async (run: SuiteRun): Promise<boolean> =>
    usesMaven
      ? mvnTest(folderOf(run), '--offline')
      : (await javac(folderOf(run), run.work, run.exercise.tests, libraries)) &&
        launchTests(folderOf(run), run.work, libraries);
  const findingsOf = (checked?: EvaluatorResponse): Record<string, unknown> => ({
    [`the checks of ${name}`]: checked?.checks?.map(({ status, message }) => [status, message]),
  });

  return {
    title: `All checks of ${name}${libraries.usesAres ? ', with Ares' : ''}; a fresh build is timed on a sample`,
    unit: 'variant',
    expected: {
      ...findingsOf(response),
      ...Object.fromEntries(sample.map((run) => [label(run), run.result.status === 'passed'])),
    },
    contenders: [
      {
        name: 'exgen check',
        run: async () => ({ units: runs.length, results: findingsOf((await exgenCheck([exercise.path], {}))[0]) }),
      },
      {
        name: usesMaven ? 'mvn -o test' : 'javac and console launcher',
        prepare: layOut,
        async run() {
          const results: Record<string, boolean> = {};
          for (const run of sample) results[label(run)] = await passes(run);
          return { units: sample.length, results };
        },
      },
    ],
  };
}

/** Checks the exercise, and notes each run. A batch of calls for witnesses is one. */
async function record({ bundle }: JavaExercise): Promise<{ response: EvaluatorResponse; runs: SuiteRun[] }> {
  const runs: SuiteRun[] = [];
  const note = (run: unknown): void => void runs.push(run as SuiteRun);
  SUITE_RUNS.subscribe(note);
  const response = await checkExercise(bundle, undefined, ChecksParameters.parse({}), { isolation: 'sandbox' });
  SUITE_RUNS.unsubscribe(note);
  // The compiler waits a moment for another exercise. Its CPU time would count towards whatever is timed when it ends.
  await Bun.sleep(2000);
  return { response, runs };
}
