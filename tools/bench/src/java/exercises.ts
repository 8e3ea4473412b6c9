import { basename, join } from 'node:path';
import { findExercises, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { type Libraries, resolveLibraries, toolchainFor } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { EXAMPLES } from '../exercises.ts';

const OWN = ['corpus/development/seat-labels', 'exercises/maven-java'].map((path) => join(EXAMPLES, path));
const MOST_GIVEN = 4;

export interface JavaExercise {
  name: string;
  path: string;
  bundle: Tree;
  libraries: Libraries;
}

/** An evenly spaced sample of the exercises with JUnit tests. One whose jars cannot be had is named and left out. */
export async function javaExercises(folder: string | undefined): Promise<JavaExercise[]> {
  const found = (await Promise.all((folder ? [folder] : OWN).map((path) => findExercises(path)))).flat();
  const all = [];
  for (const { path, read } of found) {
    const bundle = (await read().catch(leaveOut(path)))?.bundle ?? new Map();
    const { settings, solution, tests } = readBundle(bundle);
    if (settings?.language === 'java' && toolchainFor({ settings, solution, tests }).names.includes('junit'))
      all.push({ path, bundle, testable: { settings, solution, tests } });
  }
  const step = Math.ceil(all.length / MOST_GIVEN);
  const sample: JavaExercise[] = [];
  for (const { path, bundle, testable } of all.filter((_, place) => place % step === 0)) {
    const libraries = await resolveLibraries(testable).catch(leaveOut(path));
    if (libraries) sample.push({ name: basename(path), path, bundle, libraries });
  }
  if (sample.length === 0)
    throw new ExgenError('input', `${folder ?? EXAMPLES} holds no JUnit exercise that runs here.`);
  return sample;
}

function leaveOut(path: string): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof ExgenError)) throw error;
    console.error(`${path} is not measured. ${error.message}`);
  };
}
