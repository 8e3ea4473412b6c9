import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type FoundExercise, ownPath } from '@exgen/exercise';
import { isInside, parseJson, publishFile, realPath, writeFile } from '@exgen/files';
import { cacheFolder } from '@exgen/languages';
import { EvaluatorResponse, errorCode, isSwitchedOn } from '@exgen/protocol';
import { checkExercise } from '../evaluator.ts';
import { resultKey } from './key.ts';
import { hasSameTools } from './tools.ts';

const KEPT_MS = 30 * 24 * 3600_000;

type CheckOrRecall = (...args: Parameters<typeof checkExercise>) => Promise<EvaluatorResponse & { cached?: boolean }>;

/** `checkExercise`, but with the earlier result where nothing that it depends on has changed. */
export function openResultCache(
  found: readonly FoundExercise[],
  isWanted: boolean,
  onNote: (text: string) => void,
): CheckOrRecall {
  if (!isWanted || isSwitchedOn('EXGEN_NO_CACHE')) return checkExercise;
  const folder = join(cacheFolder(), 'results');
  const course = suppliedBy(folder, found);
  if (course) {
    onNote(
      `No result is cached: ${folder} is in ${course}, where a commit could forge one. Set EXGEN_CACHE to a folder outside.`,
    );
    return checkExercise;
  }
  ifPossible(() => removeOld(folder));
  return async (candidate, exerciseCase, parameters, environment) => {
    // Students' names and code stay out of the cache, and no key could hold what a model will reply.
    if (environment.submissions?.length || parameters.solver)
      return checkExercise(candidate, exerciseCase, parameters, environment);
    const file = join(folder, `${resultKey(candidate, exerciseCase, parameters, environment)}.json`);
    const earlier = recall(file);
    if (earlier && (await hasSameTools(earlier.toolchains ?? {}, candidate, environment.lacks)))
      return { ...earlier, cached: true };
    const response = await checkExercise(candidate, exerciseCase, parameters, environment);
    environment.signal?.throwIfAborted();
    // A rejection has a message when one of its checks could not be run.
    if (response.verdict !== 'error' && !response.message) ifPossible(() => keep(folder, file, response));
    return response;
  };
}

/** The exercise, course or repository that holds `folder`, by its name or through a link. */
function suppliedBy(folder: string, found: readonly FoundExercise[]): string | undefined {
  const homes = found.map(ownPath);
  const tops = [...new Set(homes.flatMap(foldersAround))].filter((each) =>
    ['.git', 'exgen.yaml'].some((name) => existsSync(join(each, name))),
  );
  const ways = foldersAround(folder).map(realPath);
  return [...tops, ...homes].find((place) => ways.some((way) => isInside(place, way)));
}

function foldersAround(path: string): string[] {
  const parent = resolve(path, '..');
  return parent === path ? [path] : [path, ...foldersAround(parent)];
}

/** As it was saved, since parsing would reorder its keys. A damaged entry is none. */
function recall(file: string): EvaluatorResponse | undefined {
  const saved = ifPossible(() => parseJson(readFileSync(file, 'utf8')));
  return EvaluatorResponse.safeParse(saved).success ? (saved as EvaluatorResponse) : undefined;
}

/** Findings quote the solution, so the folder is the user's alone. */
function keep(folder: string, file: string, response: EvaluatorResponse): void {
  mkdirSync(cacheFolder(), { recursive: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  publishFile(file, (draft) => writeFile(draft, JSON.stringify(response)));
}

function removeOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
}

/** A cache that cannot be read or written costs only time. */
function ifPossible<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}
