import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder, realPath } from '@exgen/files';
import { digestJson, ExgenError, errorCode } from '@exgen/protocol';
import type { LooseParts } from '../format.ts';
import { Saves } from './saves.ts';
import { selectExercises } from './select.ts';
import { foldersUpToCeiling, isTemporary, type SurveyedExercise, survey } from './survey.ts';

/**
 * The exercises at the paths: now, and after each burst of saves. An error says why they cannot be listed at the
 * moment, such as a half-written `exgen.yaml`. `shared` are further files and folders that count for every exercise.
 */
export async function* watchExercises(
  paths: readonly string[],
  parts: LooseParts,
  shared: readonly string[],
  onNote: (note: string) => void,
): AsyncGenerator<SurveyedExercise[] | Error, never> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new ExgenError('input', `There is no file or folder ${missing}.`);
  using saves = new Saves();
  let known: SurveyedExercise[] = [];
  const watchAll = (): void =>
    saves.add(
      new Set([...[...paths, ...shared].map(realPath), ...known.flatMap(({ uses }) => uses)]),
      new Set([...paths.flatMap(foldersUpToCeiling), ...known.flatMap(({ above }) => above)]),
    );
  const look = async (): Promise<SurveyedExercise[]> => {
    const common = shared.map(stampOf).join();
    const surveyed: SurveyedExercise[] = [];
    for (const exercise of await selectExercises(paths, parts, undefined, onNote))
      surveyed.push(await survey(exercise));
    return (known = surveyed.map((each) => ({ ...each, digest: each.digest + common })));
  };
  while (true) {
    // Before anything is read, so that no save falls in between.
    watchAll();
    const state = await look().catch((error: Error) => error);
    watchAll();
    // A file went away while it was read, which is a save too.
    if (errorCode(state) !== 'ENOENT') yield state;
    await saves.next();
  }
}

function stampOf(path: string): string {
  const inner = isFolder(path) ? readdirSync(path, { recursive: true, encoding: 'utf8' }).sort() : ['.'];
  const files = inner
    .filter((name) => !isTemporary(name))
    .map((name) => join(path, name))
    .filter(isFile);
  return digestJson(files.map((file) => [file, statSync(file).size, statSync(file).mtimeMs]));
}
