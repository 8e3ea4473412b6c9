import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { loadCases } from '@exgen/datasets';
import {
  type FoundExercise,
  type ImportedExercise,
  type LooseParts,
  refuseLinkOut,
  selectExercises,
} from '@exgen/exercise';
import { isMapping, parseJson, readText } from '@exgen/files';
import { probeSandbox } from '@exgen/process';
import {
  Budget,
  type Case,
  type EvaluatorResponse,
  ExgenError,
  formatIssues,
  type Isolation,
  parseWith,
  suggest,
} from '@exgen/protocol';
import pLimit from 'p-limit';
import { z } from 'zod';
import { openResultCache } from './cache/results.ts';
import type { Environment } from './context.ts';
import { inCourse } from './course-rules.ts';
import { CHECK_IDS, ChecksParameters } from './evaluator.ts';
import { CHECKS } from './list.ts';
import { forecastCalls, openBudget } from './solver/forecast.ts';
import { readSubmissions, type SubmissionReport } from './submission.ts';

export interface CheckOptions extends LooseParts {
  only?: string[];
  skip?: string[];
  /** The text, or a file that contains it. */
  brief?: string;
  /** A file with one case, or a dataset whose ids are the exercises' names. */
  case?: string;
  timeLimit?: string;
  /** Parameters of the evaluator, each as `name=value`. */
  set?: string[];
  isolation?: Isolation;
  /** A folder of programs of unknown quality. */
  programs?: string;
  /** A git commit. Only the exercises that have changed since are checked. */
  since?: string;
  /** Whether results are kept, and used again. */
  cache?: boolean;
}

/** Findings name the files of the original, relative to `path`. */
export interface CheckedExercise extends EvaluatorResponse {
  path: string;
  format: string;
  isolation: Isolation;
  /** What the importer guessed or left out. */
  notes: string[];
  /** It could not be read, or is not supported; the verdict is `error`. */
  refused: boolean;
  /** The result is that of an earlier check. */
  cached?: boolean;
  /** With `--programs`. */
  programs?: SubmissionReport;
}

/** Checks every exercise at the paths, in whatever format it is. `onChecked` gets them in their order. */
export async function checkPaths(
  paths: readonly string[],
  options: CheckOptions,
  onChecked: (exercise: CheckedExercise, total: number) => void,
  onNote: (text: string) => void = () => {},
  onFound: (total: number) => void = () => {},
): Promise<CheckedExercise[]> {
  const { statement, starter, solution, tests } = options;
  // A mistake in the flags shows before a course is searched.
  parseParameters(options);
  const found = await selectExercises(paths, { statement, starter, solution, tests }, options.since, onNote);
  onFound(found.length);
  return checkFound(found, options, onChecked, onNote);
}

/** Once `signal` is aborted, it ends when all that it has started has. What it then gives is no result. */
export async function checkFound(
  found: readonly FoundExercise[],
  options: CheckOptions & { signal?: AbortSignal },
  onChecked: (exercise: CheckedExercise, total: number) => void,
  onNote: (text: string) => void,
): Promise<CheckedExercise[]> {
  const { isolation = 'sandbox', signal } = options;
  const parameters = parseParameters(options);
  const solverFor = await openSolvers(options, parameters);
  const checkOrRecall = openResultCache(found, options.cache ?? false, onNote);
  const findCase = caseFinder(options, found);
  const submissions = options.programs ? readSubmissions(options.programs, found.length) : [];
  const runsCode = CHECKS.some(({ id, isStatic }) => !isStatic && !parameters.skip.includes(id));
  const needsSandbox = isolation === 'sandbox' && runsCode && found.length > 0;
  // Before a model is paid. Otherwise the first exercise's own sandbox spares this one.
  if (needsSandbox && parameters.solver) await probeSandbox();
  const forecast = forecastCalls(parameters, found.length, found.filter(({ name }) => findCase(name)).length);
  if (forecast) onNote(forecast);

  const check = async ({ path, name, format, read }: FoundExercise): Promise<CheckedExercise> => {
    const refusal = (message: string): CheckedExercise => {
      return { path, format, verdict: 'error', message, checks: [], metrics: {}, isolation, notes: [], refused: true };
    };
    signal?.throwIfAborted();
    const imported = await read()
      .then(requireSolution)
      .catch((error) => (error instanceof ExgenError ? error : Promise.reject(error)));
    if (imported instanceof ExgenError) return refusal(imported.message);
    let programs: SubmissionReport | undefined;
    const onSubmissions = (report: SubmissionReport): void => {
      programs = report;
    };
    const response = await checkOrRecall(imported.bundle, findCase(name), parameters, {
      isolation,
      signal,
      ...solverFor(path),
      lacks: imported.lacks,
      contest: imported.contest,
      showsTests: imported.showsTests,
      submissions,
      onSubmissions,
      hasSpareCore: () => 2 * found.length <= availableParallelism(),
    });
    const judged = inCourse(response, imported);
    const doubt = imported.doubtAbout?.(judged.checks ?? []);
    return doubt ? refusal(doubt) : { path, format, ...judged, isolation, refused: false, programs };
  };
  const checkInSandbox = async (exercise: FoundExercise): Promise<CheckedExercise> => {
    const checked = await check(exercise);
    if (needsSandbox) await probeSandbox().catch(stopAll);
    return checked;
  };
  const limit = pLimit(availableParallelism());
  const stopAll = (error: unknown): never => {
    limit.clearQueue();
    throw error;
  };
  const started = found.map((exercise) => limit(() => checkInSandbox(exercise)));
  const all = Promise.all(started);
  try {
    for (const each of started) onChecked(await Promise.race([each, all.then(() => each)]), found.length);
    return await all;
  } finally {
    if (signal) await Promise.allSettled(started);
  }
}

function requireSolution(imported: ImportedExercise): ImportedExercise {
  if (!imported.lacks.has('solution')) return imported;
  throw new ExgenError('input', 'It has no solution, so its tests cannot be judged. Name one with --solution.');
}

/** Gives for each exercise the solver's key, and its share in the budget of `--set budget.cost=N`. */
export async function openSolvers(
  { set = [] }: CheckOptions,
  { solver }: ChecksParameters,
): Promise<(path: string) => Pick<Environment, 'env' | 'account'>> {
  const given = Object.entries(readSettings(set).budget ?? {}).filter(([, value]) => value !== null);
  const parsed = parseWith(z.object({ budget: Budget }), { budget: Object.fromEntries(given) });
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  const budget = await openBudget(parsed.value.budget);
  if (solver?.batch) refuseLinkOut(solver.batch);
  const key = solver?.api_key_env;
  const env = key ? { [key]: process.env[key] ?? '' } : {};
  return (path) => ({ env, account: solver && budget.accountFor(path, solver.model) });
}

export function parseParameters({ only, skip = [], timeLimit, set = [] }: CheckOptions): ChecksParameters {
  const unknown = [...(only ?? []), ...skip].find((id) => !CHECK_IDS.includes(id));
  if (unknown !== undefined)
    throw new ExgenError('input', `There is no check "${unknown}". ${suggest(unknown, CHECK_IDS)}`);
  const skipped = CHECK_IDS.filter((id) => skip.includes(id) || (only && !only.includes(id)));
  if (skipped.length === CHECK_IDS.length) throw new ExgenError('input', '--only and --skip leave no check to run.');
  const { budget, ...settings } = readSettings(set);
  if (budget !== undefined && !isMapping(budget))
    throw new ExgenError('input', 'Name the figure of the budget: --set budget.cost=N or --set budget.total_tokens=N.');
  const parsed = parseWith(ChecksParameters, {
    skip: skipped,
    time_limit: timeLimit,
    ...settings,
  });
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  const modelCheck = CHECKS.find(({ id, needs }) => only?.includes(id) && needs?.includes('model'));
  if (modelCheck && !parsed.value.solver)
    throw new ExgenError(
      'input',
      `${modelCheck.id} needs a model: add --set solver.model=NAME, and --set solver.base_url=URL or --set solver.batch=DIR.`,
    );
  return parsed.value;
}

/** `solver.model=m` sets a part of a parameter. */
function readSettings(settings: readonly string[]): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const setting of settings) {
    const [, name, part, text] = /^([a-z]\w*)(?:\.(\w+))?=(.+)$/s.exec(setting) ?? [];
    if (!name || !text)
      throw new ExgenError('input', `--set takes name=value, such as mutants=60, and got "${setting}".`);
    const json = ['model', 'batch'].includes(part ?? '') ? undefined : parseJson(text);
    const value = json === undefined ? text : json;
    values[name] = part ? { ...(values[name] as object), [part]: value } : value;
  }
  return values;
}

function caseFinder(
  { brief, case: file }: CheckOptions,
  found: readonly FoundExercise[],
): (name: string) => Case | undefined {
  for (const path of [brief, file]) if (path) refuseLinkOut(path);
  const text = brief && brief.length < 1000 && existsSync(brief) ? readText(brief) : brief;
  const cases = file ? loadCases(file, text) : text ? [{ id: 'brief', brief: text }] : [];
  const findCase = (name: string): Case | undefined =>
    cases.length === 1 ? cases[0] : cases.find(({ id }) => id === name);
  const unmatched = found.find(({ name }) => !findCase(name));
  if (file && unmatched)
    throw new ExgenError(
      'input',
      `${file} has no case with the id "${unmatched.name}", the name of the exercise ${unmatched.path}.`,
    );
  return findCase;
}
