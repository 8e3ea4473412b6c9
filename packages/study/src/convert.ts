import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ChecksParameters } from '@exgen/checks';
import { type Exercise, type LooseParts, toArtemisZip } from '@exgen/exercise';
import { isVacant, publishFolder, subtree, textOf, withScratchFolder, writeTree } from '@exgen/files';
import { declaredTests, isTestFile, normaliseSources, openSuite, type SuiteResult } from '@exgen/languages';
import { count, durationMs, ExgenError, type Isolation, listSome } from '@exgen/protocol';
import { readOneExercise, requireWhole } from './one-exercise.ts';

export interface ConvertOptions extends LooseParts {
  to: 'bundle' | 'artemis';
  out: string;
  isolation?: Isolation;
}

/** Writes an exercise in another format, and overwrites nothing. Gives what the user should know of the result. */
export async function convertExercise(
  path: string,
  { to, out, isolation = 'sandbox', ...parts }: ConvertOptions,
): Promise<string[]> {
  if (to === 'artemis' && !out.endsWith('.zip'))
    throw new ExgenError('input', 'Artemis takes only a file whose name ends in .zip. Name one with --out.');
  if (to === 'artemis' ? existsSync(out) : !isVacant(out))
    throw new ExgenError('input', `${out} exists already. Name a new ${to === 'artemis' ? 'file' : 'folder'}.`);
  const imported = await readOneExercise(path, parts);
  if (to === 'bundle') {
    await publishFolder(out, (draft) => writeTree(imported.bundle, draft));
    return imported.notes;
  }
  const whole = requireWhole(imported, path);
  const exercise = {
    ...whole,
    starter: normaliseSources(whole.starter),
    solution: normaliseSources(whole.solution),
    tests: normaliseSources(whole.tests),
  };
  const zip = toArtemisZip(exercise, subtree(imported.bundle, 'files'));
  const unconfirmed = await confirmResults(exercise, zip, isolation);
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, zip, { flag: 'wx' });
  const hasRequirements = [exercise.tests, exercise.solution].some((tree) => tree.has('requirements.txt'));
  const packages = hasRequirements
    ? ['Artemis does not install requirements.txt. Its build image must have those packages.']
    : [];
  return [...imported.notes, ...unconfirmed, ...packages, ...(await repeatedTestNames(exercise))];
}

/** Reads the zip back, and refuses it if the solution fares otherwise in it. Gives a note where that cannot be tried. */
async function confirmResults(original: Exercise, zip: Uint8Array, isolation: Isolation): Promise<string[]> {
  const converted = await withScratchFolder(async (folder) => {
    writeFileSync(join(folder, 'converted.zip'), zip);
    return requireWhole(await readOneExercise(join(folder, 'converted.zip')), 'The converted exercise');
  });
  const { time_limit, memory_mb } = ChecksParameters.parse({});
  const run = async (exercise: Exercise): Promise<SuiteResult> => {
    await using suite = await openSuite(exercise, { isolation, memoryBytes: memory_mb * 2 ** 20 });
    return await suite.run({ name: 'solution', files: exercise.solution, timeLimitMs: durationMs(time_limit) });
  };
  const runs = await Promise.all([run(original), run(converted)]).catch((error) =>
    error instanceof ExgenError ? error : Promise.reject(error),
  );
  if (runs instanceof ExgenError) return [`The result could not be tested here. ${runs.message}`];
  const [before, after] = runs.map(
    ({ status, tests }) =>
      `${status}, with ${count(tests.filter((test) => test.status === 'passed').length, 'passed test')}`,
  );
  if (before === after) return [];
  const [cause] = [...runs[1].diagnostics, ...runs[1].tests.filter(({ status }) => status === 'failed')];
  throw new ExgenError(
    'input',
    `Nothing was written. The solution's run ends as ${before}, but in Artemis's layout as ${after}. ${cause?.message ?? ''}`,
  );
}

async function repeatedTestNames({ tests, settings: { language, artemis } }: Exercise): Promise<string[]> {
  // An exercise that came from Artemis names its structural tests at run time, from methods that share one name.
  if (artemis) return [];
  const files = [...tests.keys()].filter((path) => language === 'java' || isTestFile(language, path));
  const declared = await Promise.all(files.map((path) => declaredTests(path, textOf(tests, path))));
  const repeated = [...Map.groupBy(declared.flat(), ({ name }) => name.toLowerCase()).values()].filter(
    (same) => same.length > 1,
  );
  if (repeated.length === 0) return [];
  return [
    `Artemis knows a test by its name alone, and gives no points where two share one. Rename: ${listSome(repeated.map(([test]) => test?.name ?? ''))}.`,
  ];
}
