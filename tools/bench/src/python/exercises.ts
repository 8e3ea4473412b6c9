import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { CheckedExercise } from '@exgen/checks';
import { findExercises, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { toolchainFor } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import pLimit from 'p-limit';
import { EXGEN, run } from '../peers.ts';

export const EXAMPLES = join(import.meta.dirname, '../../../../examples');
export const PYTEST = 'pytest==9.2.0';

/** Every contender works on as many things at once as `exgen check` does. */
export const inParallel = pLimit(availableParallelism()).map;

/** So few of the project's own keep a default run short. */
const [MOST_OWN, MOST_GIVEN] = [4, 20];

export interface PythonExercise {
  path: string;
  bundle: Tree;
}

/** An evenly spaced sample of the exercises with pytest or unittest tests. */
export async function pythonExercises(folder: string | undefined): Promise<PythonExercise[]> {
  const all: PythonExercise[] = [];
  for (const { path, read } of await findExercises(folder ?? join(EXAMPLES, 'corpus'))) {
    const imported = await read().catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
    if (!imported) continue;
    const { settings, solution, tests } = readBundle(imported.bundle);
    if (settings?.language === 'python' && toolchainFor({ settings, solution, tests }).tools.includes('pytest'))
      all.push({ path, bundle: imported.bundle });
  }
  if (all.length === 0) throw new ExgenError('input', `${folder} holds no Python exercise with pytest tests.`);
  const step = Math.ceil(all.length / (folder ? MOST_GIVEN : MOST_OWN));
  return all.filter((_, place) => place % step === 0);
}

/** `exgen check`, with the interpreter that the peer has. */
export async function exgenCheck(
  exercises: PythonExercise[],
  python: string,
  ...flags: string[]
): Promise<CheckedExercise[]> {
  const command = [
    ...EXGEN,
    'check',
    ...exercises.map(({ path }) => path),
    '--python',
    python,
    '--json',
    '--no-cache',
    ...flags,
  ];
  return JSON.parse(await run(command, { codes: [0, 1] })).exercises;
}
