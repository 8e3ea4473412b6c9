import { changedFiles, readSource, valueAt } from '@exgen/files';
import { planBuiltInEvaluator, planEvaluatorFile } from '@exgen/planner';
import { checkPrograms, probeSandbox } from '@exgen/process';
import {
  changedTools,
  ExgenError,
  findBuiltIn,
  type Isolation,
  listSome,
  type PlannedEvaluator,
  type PlannedSystem,
  type ToolVersions,
} from '@exgen/protocol';
import { BUILT_INS, planStudy } from '@exgen/study';
import { type Requirements, requirementsFor } from '../jobs.ts';

/** A program that a worker's operator has allowed. */
export interface AllowedProgram<Program = PlannedSystem | PlannedEvaluator> {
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
  /** Files that contain one entry of `evaluators`. */
  evaluator?: string[];
}

export function readCatalogue(
  configs: readonly string[],
  { set, isolation, evaluator = [] }: CatalogueOptions,
): AllowedProgram[] {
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

/** The entry that meets the requirements. Otherwise it throws the reason, for the user of another machine to read. */
export async function findProgram(
  catalogue: readonly AllowedProgram[],
  requirements: Requirements,
  isolation: Isolation,
): Promise<AllowedProgram> {
  const { kind, id, digest } = requirements;
  const named = catalogue.filter(
    ({ program }) => program.id === id && requirementsFor(program, isolation).kind === kind,
  );
  const same = [...named, ...withDefaults(requirements, isolation)].filter(({ program }) => program.digest === digest);
  const entry = same.find((each) => each.isolation === 'none') ?? same[0];
  if (!entry)
    throw new Error(
      named[0] ? difference(named[0].program, requirements) : `It was given no config with the ${kind} ${id}.`,
    );

  const { program, folder } = entry;
  const changed = changedFiles(program.files, folder);
  if (changed.length > 0) throw new Error(`${listSome(changed)} changed since it started.`);
  checkPrograms([program], folder);
  const builtIn = 'evaluator' in program ? findBuiltIn(BUILT_INS, program) : undefined;
  // A built-in adapter may run its own candidate, to repair it.
  const mayExecute = 'adapter' in program ? program.adapter !== null : builtIn?.executes;
  if (mayExecute && requirements.isolation === 'none' && entry.isolation !== 'none')
    throw new Error('The run has "isolation: none". To allow that, start the worker with --isolation none.');
  if (builtIn?.executes && requirements.isolation === 'sandbox') await probeSandbox();
  if (requirements.language) await builtIn?.requireLanguages?.([requirements.language]);

  const own = { ...(await builtIn?.toolVersions?.(Object.keys(requirements.toolchains))), ...entry.toolchains };
  checkTools(own, requirements);
  return entry;
}

export function checkTools(own: ToolVersions, { toolchains }: Requirements): void {
  const others = changedTools(toolchains, own).map(
    ({ tool, was, is }) => `It has ${tool} ${is}, and the run is evaluated with ${was}.`,
  );
  if (others.length > 0) throw new Error(others.join(' '));
}

/** A built-in evaluator with its default parameters reads no file or variable and calls no model, so it needs no config. */
function withDefaults({ kind, id, version, built_in }: Requirements, isolation: Isolation): AllowedProgram[] {
  const builtIn = BUILT_INS.evaluators.find(({ name }) => kind === 'evaluator' && name === built_in);
  if (!builtIn) return [];
  const renamed = { ...planBuiltInEvaluator(builtIn.name, BUILT_INS), id, version };
  return [{ program: planBuiltInEvaluator(builtIn.name, BUILT_INS, renamed), folder: '/', isolation, toolchains: {} }];
}

function difference({ files }: AllowedProgram['program'], requirements: Requirements): string {
  const paths = Object.keys({ ...files, ...requirements.files }).filter(
    (path) => files[path] !== requirements.files[path],
  );
  const what = paths.length > 0 ? listSome(paths) : 'its entry in the config';
  return `Its ${requirements.id} differs from the plan's, in ${what}. Start it with the same config, files and --set.`;
}
