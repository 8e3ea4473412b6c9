import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { CheckedExercise } from '@exgen/checks';
import { findExercises, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import type { Testable } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import pLimit from 'p-limit';
import { EXGEN, run } from './peers.ts';

export const EXAMPLES = join(import.meta.dirname, '../../../examples');

/** Every contender works on as many things at once as `exgen check` does. */
export const inParallel = pLimit(availableParallelism()).map;

/** So few of the project's own keep a default run short. */
const [MOST_OWN, MOST_GIVEN] = [4, 20];
export const SAMPLED_FOLDER = `a folder of exercises that you trust, of which at most ${MOST_GIVEN} are taken`;

export interface Exercise extends Testable {
  path: string;
  bundle: Tree;
}

/** An evenly spaced sample of those that are of the `kind`. */
export async function sampleExercises(
  folder: string | undefined,
  kind: string,
  isOfKind: (exercise: Testable) => boolean,
): Promise<Exercise[]> {
  const all: Exercise[] = [];
  for (const { path, read } of await findExercises(folder ?? join(EXAMPLES, 'corpus'))) {
    const imported = await read().catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
    if (!imported) continue;
    const { settings, solution, tests } = readBundle(imported.bundle);
    if (settings && isOfKind({ settings, solution, tests }))
      all.push({ path, bundle: imported.bundle, settings, solution, tests });
  }
  if (all.length === 0) throw new ExgenError('input', `${folder} holds no ${kind}.`);
  const step = Math.ceil(all.length / (folder ? MOST_GIVEN : MOST_OWN));
  return all.filter((_, place) => place % step === 0);
}

export async function exgenCheck(
  paths: string[],
  env: Record<string, string>,
  ...flags: string[]
): Promise<CheckedExercise[]> {
  const command = [...EXGEN, 'check', ...paths, '--json', '--no-cache', ...flags];
  return JSON.parse(await run(command, { env, codes: [0, 1] })).exercises;
}
