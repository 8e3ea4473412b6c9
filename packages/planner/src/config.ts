import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { caseLabel, type Dataset, isStandard, loadDataset } from '@exgen/datasets';
import { displayPath, isMapping, parsePart, readSource, spelledOnDisk, valueAt } from '@exgen/files';
import {
  BenchmarkConfig,
  type BuiltIns,
  compareText,
  count,
  EvaluatorConfig,
  formatProblem,
  type Parameters,
  type Path,
  type Problem,
  problemsError,
  suggest,
  type Task,
} from '@exgen/protocol';
import { datasetEntry } from './dataset-entry.ts';
import { addProblem, PATH_ADVICE, type Validation, validateProgram } from './programs.ts';
import { withSettings } from './settings.ts';

const MAX_CONFIG_BYTES = 4 * 2 ** 20;
const MAX_ATTEMPTS = 1_000_000;

const DEFAULT_EVALUATORS: Record<Task, string> = { exercise: 'checks', solution: 'tests' };

/** An entry as it was written, and the parameters that its program gets. */
export type Resolved<Entry> = Entry & { resolved: Parameters };

export interface Study extends Omit<BenchmarkConfig, 'dataset' | 'systems' | 'evaluators'> {
  folder: string;
  dataset: Dataset;
  /** The config says that the dataset is public, which alone undoes a run's choice to withhold it. */
  isDeclaredPublic: boolean;
  /** The dataset may have further rows, which were not read. */
  isCutShort: boolean;
  statesRepetitions: boolean;
  systems: Resolved<BenchmarkConfig['systems'][number]>[];
  evaluators: Resolved<EvaluatorConfig>[];
  warnings: Problem[];
}

/** Reads a config and its dataset. The error that it throws lists every mistake of both. */
export function readStudy(
  file: string,
  builtIns: BuiltIns,
  settings: readonly string[] = [],
  fieldByField = false,
): Study {
  const validation = startValidation(file);
  // The task decides the default evaluator, which a setting may then name.
  const isEvaluatorSetting = (setting: string): boolean => setting.startsWith('evaluators.');
  const written = withSettings(
    validation.source,
    settings.filter((setting) => !isEvaluatorSetting(setting)),
  );
  const task = valueAt(written.value, ['task']) === 'solution' ? 'solution' : 'exercise';
  if (isMapping(written.value) && written.value.evaluators === undefined) {
    const name = DEFAULT_EVALUATORS[task];
    written.value.evaluators = [{ id: name, evaluator: name }];
  }
  validation.source = withSettings(written, settings.filter(isEvaluatorSetting));
  const { source, problems } = validation;
  const config = parsePart(source, [], BenchmarkConfig, problems);
  const systems = listAt(validation, ['systems']).map((_, at) =>
    validateProgram(validation, ['systems', at], 'adapter', builtIns.adapters, task),
  );
  const evaluators = listAt(validation, ['evaluators']).map((_, at) =>
    validateProgram(validation, ['evaluators', at], 'evaluator', builtIns.evaluators, task),
  );
  const dataset = readDataset(validation, task, fieldByField);
  validateAnalysis(validation, uniqueIds(validation, 'systems'), uniqueIds(validation, 'evaluators'), dataset);
  const attempts = (dataset?.cases.length ?? 0) * systems.length * (config?.repetitions ?? 0);
  if (attempts > MAX_ATTEMPTS)
    addProblem(
      validation,
      ['repetitions'],
      `The plan has ${count(attempts, 'attempt')}.`,
      `A run may have at most ${count(MAX_ATTEMPTS, 'attempt')}.`,
    );
  if (!config || !dataset || problems.length > 0) throw validationError(validation);
  return {
    ...config,
    folder: validation.folder,
    dataset,
    isDeclaredPublic: datasetEntry(config)?.visibility === 'public',
    isCutShort: datasetEntry(config)?.limit !== undefined,
    statesRepetitions: valueAt(source.value, ['repetitions']) !== undefined,
    systems: config.systems.map((entry, at) => ({ ...entry, resolved: systems[at] ?? entry.parameters })),
    evaluators: (config.evaluators ?? []).map((entry, at) => ({
      ...entry,
      resolved: evaluators[at] ?? entry.parameters,
    })),
    warnings: validation.warnings,
  };
}

/** Reads a file that contains one entry of `evaluators`. */
export function readEvaluator(
  file: string,
  builtIns: BuiltIns,
  task: Task,
): { entry: Resolved<EvaluatorConfig>; folder: string } {
  const validation = startValidation(file);
  if (isMapping(validation.source.value)) delete validation.source.value.$schema;
  const entry = parsePart(validation.source, [], EvaluatorConfig, validation.problems);
  const resolved = validateProgram(validation, [], 'evaluator', builtIns.evaluators, task);
  if (!entry || validation.problems.length > 0) throw validationError(validation);
  return { entry: { ...entry, resolved: resolved ?? entry.parameters }, folder: validation.folder };
}

function startValidation(file: string): Validation {
  return {
    source: readSource(displayPath(resolve(file)), MAX_CONFIG_BYTES),
    folder: dirname(resolve(file)),
    problems: [],
    warnings: [],
  };
}

function validationError({ problems, source }: Validation): Error {
  const distinct = [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
  const rank = ({ file }: Problem): string => (file === source.file ? '' : file);
  return problemsError(distinct.sort((a, b) => compareText(rank(a), rank(b)) || (a.line ?? 0) - (b.line ?? 0)));
}

function listAt({ source }: Validation, path: Path): unknown[] {
  const list = valueAt(source.value, path);
  return Array.isArray(list) ? list : [];
}

function readDataset(validation: Validation, task: Task, fieldByField: boolean): Dataset | undefined {
  const entry = datasetEntry(validation.source.value);
  if (!entry) return undefined;
  if (isStandard(entry.path)) return loadDataset(entry, validation.problems, { task });
  const path = spelledOnDisk(resolve(validation.folder, entry.path));
  const needsTests = listAt(validation, ['evaluators']).some((each) => valueAt(each, ['evaluator']) === 'tests');
  const encodingAdvice = (label: string): string => `write "dataset: { path: ${entry.path}, encoding: ${label} }"`;
  const shown = isStandard(displayPath(path)) ? `./${displayPath(path)}` : displayPath(path);
  if (existsSync(path))
    return loadDataset({ ...entry, path: shown, encodingAdvice }, validation.problems, {
      task,
      needsTests,
      fieldByField,
      warnings: validation.warnings,
    });
  addProblem(validation, ['dataset', 'path'], `There is no file ${entry.path}.`, PATH_ADVICE);
  return undefined;
}

function uniqueIds(validation: Validation, key: string): string[] {
  const ids: string[] = [];
  for (const [at, entry] of listAt(validation, [key]).entries()) {
    const id = valueAt(entry, ['id']);
    if (typeof id !== 'string') continue;
    if (ids.some((other) => other.toLowerCase() === id.toLowerCase())) {
      addProblem(
        validation,
        [key, at, 'id'],
        `Two ${key} are called "${id}".`,
        'Ids must differ by more than letter case.',
      );
    } else ids.push(id);
  }
  return ids;
}

function validateAnalysis(
  validation: Validation,
  systems: string[],
  evaluators: string[],
  dataset: Dataset | undefined,
): void {
  const refer = (path: Path, what: string, known: string[]): void => {
    const name = valueAt(validation.source.value, path);
    if (typeof name === 'string' && !known.includes(name))
      addProblem(validation, path, `There is no ${what} "${name}".`, suggest(name, known));
  };
  refer(['analysis', 'primary'], 'evaluator', evaluators);
  for (const at of listAt(validation, ['analysis', 'primary']).keys())
    refer(['analysis', 'primary', at], 'evaluator', evaluators);
  const pairs = new Set<string>();
  for (const [at, pair] of listAt(validation, ['analysis', 'contrasts']).entries()) {
    if (!Array.isArray(pair) || pair.length !== 2) continue;
    const path = ['analysis', 'contrasts', at];
    for (const side of [0, 1]) refer([...path, side], 'system', systems);
    const key = pair.toSorted().join(' and ');
    if (pair[0] === pair[1])
      addProblem(validation, path, `This contrast compares ${pair[0]} with itself.`, 'Name two systems.');
    else if (pairs.has(key))
      addProblem(
        validation,
        path,
        `${key} are compared twice.`,
        'Remove one, which would only raise the corrected p-values.',
      );
    pairs.add(key);
  }
  for (const [at, label] of listAt(validation, ['analysis', 'strata']).entries()) {
    if (!dataset || typeof label !== 'string' || dataset.cases.some((each) => caseLabel(each, label) !== undefined))
      continue;
    const groups = dataset.cases.flatMap(({ labels, extensions }) => [labels, extensions]).filter(isMapping);
    const known = [...new Set(groups.flatMap((group) => Object.keys(group)))];
    addProblem(validation, ['analysis', 'strata', at], `No case has the label "${label}".`, suggest(label, known));
  }
}
