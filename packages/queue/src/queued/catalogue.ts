import { changedFiles, readSource, valueAt } from '@exgen/files';
import { planBuiltInEvaluator, planEvaluatorFile } from '@exgen/planner';
import { checkPrograms, probeSandbox } from '@exgen/process';
import {
  ExgenError,
  findBuiltIn,
  type Isolation,
  listSome,
  type PlannedEvaluator,
  type PlannedSystem,
  type ToolVersions,
} from '@exgen/protocol';
import { BUILT_INS, planStudy } from '@exgen/study';
import { type Terms, termsOf } from './messages.ts';

/** A program that a worker's operator has allowed. */
export interface Entry<Program = PlannedSystem | PlannedEvaluator> {
  program: Program;
  folder: string;
  /** `none` allows candidates to run outside the sandbox. */
  isolation: Isolation;
  /** What its verdicts have named so far. A command's tools show nowhere else. */
  toolchains: ToolVersions;
}

export interface CatalogueOptions {
  set?: string[];
  isolation?: Isolation;
  /** Files that hold one entry of `evaluators`. */
  evaluator?: string[];
}

export function readCatalogue(
  configs: readonly string[],
  { set, isolation, evaluator = [] }: CatalogueOptions,
): Entry[] {
  if (set && configs.length === 0) throw new ExgenError('input', '--set needs a config.');
  const planned = configs.flatMap((config) => {
    const { plan, folder } = planStudy(config, { set, isolation });
    return [...plan.systems, ...plan.evaluators].map((program) => ({ program, folder, isolation: plan.isolation }));
  });
  const single = evaluator.map((file) => {
    const task = valueAt(readSource(file).value, ['evaluator']) === 'tests' ? 'solution' : 'exercise';
    const { evaluator: program, folder } = planEvaluatorFile(file, BUILT_INS, task, []);
    return { program, folder, isolation: isolation ?? 'sandbox' };
  });
  return [...planned, ...single].map((entry) => ({ ...entry, toolchains: {} }));
}

/** The entry that meets the terms. Otherwise it throws the reason, for the user of another machine to read. */
export async function findEntry(catalogue: readonly Entry[], terms: Terms, isolation: Isolation): Promise<Entry> {
  const { kind, id, digest } = terms;
  const named = catalogue.filter(({ program }) => program.id === id && termsOf(program, isolation).kind === kind);
  const same = [...named, ...withDefaults(terms, isolation)].filter(({ program }) => program.digest === digest);
  const entry = same.find((each) => each.isolation === 'none') ?? same[0];
  if (!entry)
    throw new Error(named[0] ? difference(named[0].program, terms) : `It was given no config with the ${kind} ${id}.`);

  const { program, folder } = entry;
  const changed = changedFiles(program.files, folder);
  if (changed.length > 0) throw new Error(`${listSome(changed)} changed since it started.`);
  checkPrograms([program], folder);
  const builtIn = 'evaluator' in program ? findBuiltIn(BUILT_INS, program) : undefined;
  // A built-in adapter may run its own candidate, to repair it.
  const mayExecute = 'adapter' in program ? program.adapter !== null : builtIn?.executes;
  if (mayExecute && terms.isolation === 'none' && entry.isolation !== 'none')
    throw new Error('The run has "isolation: none". To allow that, start the worker with --isolation none.');
  if (builtIn?.executes && terms.isolation === 'sandbox') await probeSandbox();
  if (terms.language) await builtIn?.requireLanguages?.([terms.language]);

  const own = { ...(await builtIn?.toolVersions?.(Object.keys(terms.toolchains))), ...entry.toolchains };
  checkTools(own, terms);
  return entry;
}

export function checkTools(own: ToolVersions, { toolchains }: Terms): void {
  const others = Object.entries(toolchains)
    .filter(([tool, version]) => (own[tool] ?? version) !== version)
    .map(([tool, version]) => `It has ${tool} ${own[tool]}, and the run is evaluated with ${version}.`);
  if (others.length > 0) throw new Error(others.join(' '));
}

/** A built-in evaluator with its default parameters reads no file or variable and calls no model, so it needs no config. */
function withDefaults({ kind, id, version, built_in }: Terms, isolation: Isolation): Entry[] {
  const builtIn = BUILT_INS.evaluators.find(({ name }) => kind === 'evaluator' && name === built_in);
  if (!builtIn) return [];
  const renamed = { ...planBuiltInEvaluator(builtIn.name, BUILT_INS), id, version };
  return [{ program: planBuiltInEvaluator(builtIn.name, BUILT_INS, renamed), folder: '/', isolation, toolchains: {} }];
}

function difference({ files }: Entry['program'], terms: Terms): string {
  const paths = Object.keys({ ...files, ...terms.files }).filter((path) => files[path] !== terms.files[path]);
  const what = paths.length > 0 ? listSome(paths) : 'its entry in the config';
  return `Its ${terms.id} differs from the plan's, in ${what}. Start it with the same config, files and --set.`;
}
