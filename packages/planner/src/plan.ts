import { resolve } from 'node:path';
import { caseLabel } from '@exgen/datasets';
import { readsFieldByField } from '@exgen/migrations';
import {
  type BuiltIns,
  type Case,
  digestJson,
  durationMs,
  EvaluatorConfig,
  type Overrides,
  type Plan,
  type Planned,
  type PlannedCase,
  type PlannedEvaluator,
  planDigest,
  type Task,
  TracesConfig,
} from '@exgen/protocol';
import { listAttempts } from './attempts.ts';
import { readEvaluator, readStudy } from './config.ts';
import { planEvaluator, planSystem } from './entries.ts';
import { narrow } from './pilot.ts';
import { fitSamples } from './saved-samples.ts';

interface PlanOptions {
  overrides?: Overrides;
  /** The plan of the run that is to go on with this config. Its attempts are kept, in their order. */
  before?: Plan;
  /** The plan of a run to reuse. */
  earlier?: Plan;
}

export function makePlan(
  file: string,
  builtIns: BuiltIns,
  { overrides = {}, before, earlier }: PlanOptions = {},
): Planned {
  const study = narrow(readStudy(file, builtIns, overrides.set, before && readsFieldByField(before)), overrides);
  const { repetitions, unused, warnings } = fitSamples(study, builtIns, before?.repetitions);
  const { folder, dataset, analysis, seed } = study;
  if (dataset.info.benchmark && Object.keys(unused).length > 0) dataset.info.benchmark.unused_samples = unused;
  const { wall_time, ...usageLimits } = study.limits;
  const ids = (parts: { id: string }[]): string[] => parts.map(({ id }) => id);
  // What a run has withheld stays so, also when a flag is forgotten or the dataset is copied.
  const former = before ?? earlier;
  const { visibility = 'public' } = former?.dataset ?? {};
  const keepsVisibility = visibility !== 'public' && dataset.info.visibility === 'public' && !study.isDeclaredPublic;
  const formerCases = new Map(former?.cases.map((each) => [each.id, each]));
  const outline = {
    id: study.id,
    title: study.title ?? null,
    illustrative: study.illustrative,
    task: study.task,
    repetitions,
    seed,
    retries: study.retries,
    limits: { ...(wall_time && { wall_time_ms: durationMs(wall_time) }), ...usageLimits },
    isolation: overrides.isolation ?? study.isolation,
    dataset: keepsVisibility ? { ...dataset.info, visibility } : dataset.info,
    cases: dataset.cases.map((each) => planCase(each, analysis.strata, formerCases.get(each.id))),
    systems: study.systems.map((entry) =>
      planAgain((old) => planSystem(entry, folder, builtIns, old), entry.id, before?.systems, earlier?.systems),
    ),
    evaluators: study.evaluators.map((entry) =>
      planAgain(
        (old) => planEvaluator(entry, folder, builtIns, old),
        entry.id,
        before?.evaluators,
        earlier?.evaluators,
      ),
    ),
    ...(study.left_out && { left_out: study.left_out }),
    analysis: { ...analysis, primary: planPrimary(analysis.primary ?? study.evaluators[0]?.id ?? '') },
    ...(study.citation && { citation: study.citation }),
    ...(study.public_names && { public_names: study.public_names }),
  };
  const attempts = before?.attempts ?? listAttempts(ids(outline.cases), ids(outline.systems), repetitions, seed);
  const system_concurrency = Object.fromEntries(
    study.systems.flatMap(({ id, concurrency }) => (concurrency ? [[id, concurrency]] : [])),
  );
  const traces = study.traces ?? TracesConfig.parse({});
  return {
    plan: { digest: planDigest(outline), ...outline, attempts },
    cases: dataset.cases,
    pace: { concurrency: study.concurrency, system_concurrency, budget: study.budget ?? {} },
    traces: { ...traces, file: traces.file && resolve(folder, traces.file) },
    pricing: study.pricing,
    folder,
    warnings: [...study.warnings, ...warnings],
    sampleWarnings: warnings,
    keepsVisibility,
  };
}

/** Plans an evaluator that stands in a file of its own. `earlier` lists those that the run has seen. */
export function planEvaluatorFile(
  file: string,
  builtIns: BuiltIns,
  task: Task,
  earlier: readonly PlannedEvaluator[],
): { evaluator: PlannedEvaluator; folder: string } {
  const { entry, folder } = readEvaluator(file, builtIns, task);
  const same = earlier.find(({ id, command }) => id === entry.id && Bun.deepEquals(command, entry.command));
  return { evaluator: planEvaluator(entry, folder, builtIns, same), folder };
}

/** Plans a built-in evaluator as this exgen has it: under its own name, or in place of an earlier version's entry. */
export function planBuiltInEvaluator(
  name: string,
  builtIns: BuiltIns,
  earlier?: PlannedEvaluator,
  parameters = earlier?.parameters ?? {},
): PlannedEvaluator {
  const resolved = builtIns.evaluators.find((each) => each.name === name)?.parameters.parse(parameters) ?? {};
  const { id = name, version, env, secrets } = earlier ?? {};
  const entry = EvaluatorConfig.parse({ id, evaluator: name, version: version ?? undefined, env, secrets });
  const planned = planEvaluator({ ...entry, resolved }, '/', builtIns);
  return earlier ? { ...planned, declared_digest: earlier.declared_digest, timeout_ms: earlier.timeout_ms } : planned;
}

/** A file that a program wrote during an earlier run is not a change to that program. */
function planAgain<T extends { id: string; digest: string }>(
  plan: (old?: T) => T,
  id: string,
  before: readonly T[] = [],
  earlier: readonly T[] = [],
): T {
  const old = earlier.find((each) => each.id === id);
  const same = old && plan(old);
  return same && same.digest === old.digest ? same : plan(before.find((each) => each.id === id));
}

function planCase(each: Case, labels: readonly string[], former?: PlannedCase): PlannedCase {
  const values = labels.map((label) => [label, caseLabel(each, label)]).filter(([, value]) => value !== undefined);
  const visibility = each.visibility ?? former?.visibility;
  return {
    id: each.id,
    digest: digestJson(each),
    strata: Object.fromEntries(values),
    ...(visibility && { visibility }),
  };
}

/** A list of one is that one, so that the way it is written changes no digest. */
function planPrimary(primary: string | string[]): string | string[] {
  const ids = [...new Set([primary].flat())];
  return ids.length > 1 ? ids : ids.join();
}
