import { join } from 'node:path';
import type { Comparison } from '../comparison.ts';
import type { Race } from '../race.ts';
import { javaExercises } from './exercises.ts';
import { freshBuildRace } from './fresh-build.ts';
import { pitRace } from './pit.ts';

export const java: Comparison = {
  name: 'java',
  description: 'all checks of Java exercises, beside a fresh build for each variant; their mutants, beside PIT',
  input: 'a folder of exercises that you trust, of which at most 4 are taken',
  async races(scratch, input) {
    const races: Race[] = [];
    for (const [place, exercise] of (await javaExercises(input)).entries()) {
      races.push(await freshBuildRace(exercise, join(scratch, `fresh-${place}`)));
      if (exercise.libraries.usesAres) console.error(`PIT is not run on ${exercise.name}: Ares's tests fail under it.`);
      // One of the project's own is enough for PIT, and keeps a default run short.
      else if (input || place === 0) races.push(await pitRace(exercise, join(scratch, `pit-${place}`)));
    }
    return races;
  },
};
