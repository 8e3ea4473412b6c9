import { existsSync } from 'node:fs';
import { type FoundExercise, selectExercises, watchExercises } from '@exgen/exercise';
import { ExgenError, messageOf } from '@exgen/protocol';
import { type CheckedExercise, type CheckOptions, checkFound, parseParameters } from './paths.ts';

export interface WatchListener {
  /** `isAgain`: a save has caused it. */
  onStart(paths: string[], isAgain: boolean): void;
  onChecked(exercise: CheckedExercise): void;
  /** `all` has the latest result of every exercise that is still there. */
  onEnd(round: { checked: CheckedExercise[]; removed: string[]; all: CheckedExercise[] }): void;
  onNote(text: string): void;
  /** The watch goes on. */
  onError(error: unknown): Promise<void>;
}

/** Checks the exercises, and then again those that a save has changed. It runs until the process is ended. */
export async function watchPaths(
  paths: readonly string[],
  options: CheckOptions,
  listener: WatchListener,
): Promise<void> {
  if (parseParameters(options).solver)
    throw new ExgenError('input', '--watch would ask the solver again at every save. Leave out one of the two.');
  const { statement, starter, solution, tests, since, brief, programs } = options;
  const parts = { statement, starter, solution, tests };
  const shared = [brief, options.case, programs].flatMap((path) => (path && existsSync(path) ? path : []));
  const first = since === undefined ? undefined : await selectExercises(paths, parts, since);
  const notes = new Set<string>();
  const onNote = (text: string): void => void (notes.has(text) || (notes.add(text) && listener.onNote(text)));

  const results = new Map<string, CheckedExercise>();
  /** Of a round that was cancelled, these carry over to the next. */
  const [due, checked, removed] = [new Set<string>(), new Map<string, CheckedExercise>(), new Set<string>()];
  let digests: Map<string, string> | undefined;
  let lastError: string | undefined;
  let running: { cancel: AbortController; ended: Promise<void> } | undefined;

  const runRound = async (all: readonly FoundExercise[], signal: AbortSignal): Promise<void> => {
    const onChecked = (exercise: CheckedExercise): void => {
      if (signal.aborted) return;
      for (const map of [results, checked]) map.set(exercise.path, exercise);
      due.delete(exercise.path);
      listener.onChecked(exercise);
    };
    await checkFound(
      all.filter(({ path }) => due.has(path)),
      { ...options, signal },
      onChecked,
      onNote,
    );
    if (signal.aborted) return;
    const listed = (map: typeof results): CheckedExercise[] => all.flatMap(({ path }) => map.get(path) ?? []);
    listener.onEnd({ checked: listed(checked), removed: [...removed], all: listed(results) });
    checked.clear();
    removed.clear();
  };

  for await (const state of watchExercises(paths, parts, shared, onNote)) {
    if (state instanceof Error) {
      if (lastError !== messageOf(state)) await listener.onError(state);
      lastError = messageOf(state);
      continue;
    }
    const [before, now] = [digests, new Map(state.map(({ path, digest }) => [path, digest]))];
    const changed = before ? state.filter(({ path, digest }) => before.get(path) !== digest) : (first ?? state);
    const gone = [...(before?.keys() ?? [])].filter((path) => !now.has(path));
    // After an error, the user wants to see that it is mended.
    if (before && changed.length + gone.length === 0 && lastError === undefined) continue;
    [digests, lastError] = [now, undefined];
    running?.cancel.abort();
    await running?.ended;
    for (const path of gone) {
      for (const each of [due, results]) each.delete(path);
      removed.add(path);
    }
    for (const { path } of changed) {
      due.add(path);
      removed.delete(path);
    }
    listener.onStart([...due], before !== undefined);
    const cancel = new AbortController();
    const ended = runRound(state, cancel.signal).catch((error) =>
      cancel.signal.aborted ? undefined : listener.onError(error),
    );
    running = { cancel, ended };
  }
}
