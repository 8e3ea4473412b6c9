import { delimiter, join } from 'node:path';
import { ChecksParameters, checkExercise } from '@exgen/checks';
import { writeTree } from '@exgen/files';
import { isTestFile, openPythonPackages, SUITE_RUNS, type SuiteRun } from '@exgen/languages';
import { count, type EvaluatorResponse } from '@exgen/protocol';
import type { Comparison } from '../comparison.ts';
import { type Exercise, exgenCheck, inParallel, SAMPLED_FOLDER } from '../exercises.ts';
import { pythonPeers } from '../peers.ts';
import { PYTEST, pythonExercises } from './exercises.ts';

interface Recording {
  path: string;
  response: EvaluatorResponse;
  /** The folders with what the exercise requires. */
  packages: string[];
  runs: (SuiteRun & { folder: string; name: string })[];
}

export const freshPytest: Comparison = {
  name: 'pytest',
  description: 'all checks of Python exercises, beside a fresh pytest for each variant',
  input: SAMPLED_FOLDER,
  async races(scratch, input) {
    const exercises = await pythonExercises(input);
    const python = join(await pythonPeers([PYTEST]), 'python');
    const recordings: Recording[] = [];
    for (const exercise of exercises) recordings.push(await record(exercise, join(scratch, `${recordings.length}`)));
    const runs = recordings.flatMap((recording) => recording.runs);
    const units = runs.length;
    const findingsOf = ({ checks, metrics }: EvaluatorResponse): unknown => [
      checks?.map(({ status }) => status),
      metrics,
    ];
    const exgen = async (): Promise<Record<string, unknown>> =>
      Object.fromEntries(
        (
          await exgenCheck(
            exercises.map(({ path }) => path),
            { EXGEN_PYTHON: python },
          )
        ).map((each) => [each.path, findingsOf(each)]),
      );
    const fresh = async (): Promise<Record<string, unknown>> =>
      Object.fromEntries((await inParallel(recordings, (recording) => replay(recording, python))).flat());
    return [
      {
        title: `All checks of ${count(exercises.length, 'Python exercise')}`,
        unit: 'variant',
        expected: Object.fromEntries([
          ...recordings.map(({ path, response }) => [path, findingsOf(response)]),
          ...runs.map(({ name, result }) => [name, result.status === 'passed']),
        ]),
        contenders: [
          { name: 'exgen check', run: async () => ({ units, results: await exgen() }) },
          { name: 'fresh pytest', run: async () => ({ units, results: await fresh() }) },
        ],
      },
    ];
  },
};

/** Checks the exercise, and lays out each run in a folder of its own. A batch of calls for witnesses is one run. */
async function record(exercise: Exercise, scratch: string): Promise<Recording> {
  const { path, bundle } = exercise;
  const runs: Recording['runs'] = [];
  const note = (message: unknown): void => {
    const [run, folder] = [message as SuiteRun, join(scratch, `${runs.length}`)];
    writeTree(run.work, folder);
    runs.push({ ...run, folder, name: `whether variant ${runs.length + 1} of ${path} passes` });
  };
  SUITE_RUNS.subscribe(note);
  const response = await checkExercise(bundle, undefined, ChecksParameters.parse({}), { isolation: 'sandbox' });
  SUITE_RUNS.unsubscribe(note);
  return { path, response, runs, packages: (await openPythonPackages(exercise)).folders };
}

/** With no sandbox and no shuffling. Only a variant that is known to meet a limit has one, so load fails no other. */
async function replay({ runs, packages }: Recording, python: string): Promise<[name: string, passes: boolean][]> {
  const results: [string, boolean][] = [];
  for (const { name, folder, exercise, variant, result } of runs) {
    const files = [...exercise.tests.keys()].filter((path) => isTestFile('python', path));
    const options = ['-q', '--tb=no', '-p', 'no:cacheprovider', ...(variant.failFast ? ['-x'] : [])];
    const { exited } = Bun.spawn([python, '-B', '-m', 'pytest', ...options, ...files], {
      cwd: folder,
      env: {
        HOME: folder,
        PYTHONPATH: packages.join(delimiter),
        OMP_NUM_THREADS: '1',
        PYTHONHASHSEED: `${variant.seed ?? 0}`,
        PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
        LANG: 'C.UTF-8',
      },
      stdio: ['ignore', 'ignore', 'ignore'],
      timeout: ['timeout', 'memory', 'output-limit'].includes(result.status) ? variant.timeLimitMs : undefined,
      killSignal: 'SIGKILL',
    });
    results.push([name, (await exited) === 0]);
  }
  return results;
}
