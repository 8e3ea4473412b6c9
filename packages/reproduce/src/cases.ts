import { randomInt } from 'node:crypto';
import { loadDataset } from '@exgen/datasets';
import {
  type Case,
  type DatasetConfig,
  digestJson,
  ExgenError,
  listSome,
  type PlannedEvaluator,
  type Problem,
  problemsError,
  suggest,
} from '@exgen/protocol';
import type { Release } from '@exgen/release';

export interface CaseSelection {
  cases?: readonly string[];
  /** So many cases, drawn at random. */
  sample?: number;
}

/** As much of a case as is available. */
export interface KnownCase {
  case: Case;
  /** `whole` matches the plan's digest. `enough` lacks only fields that no built-in evaluator reads. */
  extent: 'whole' | 'enough' | 'public';
}

/** Their ids, in the plan's order. */
export function selectCases({ plan }: Release, { cases, sample }: CaseSelection): string[] {
  const ids = plan.cases.map(({ id }) => id);
  const unknown = cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new ExgenError('input', `The release has no case "${unknown}". ${suggest(unknown, ids)}`);
  const pool = [...new Set(cases ?? ids)];
  // No seed, so that authors cannot know which cases will be looked at.
  const chosen = new Set(sample === undefined ? pool : []);
  while (chosen.size < Math.min(sample ?? 0, pool.length)) chosen.add(pool[randomInt(pool.length)] as string);
  return ids.filter((id) => chosen.has(id));
}

export function knownCases(release: Release, dataset: DatasetConfig | undefined): Map<string, KnownCase> {
  const { plan, manifest, cases, wholeCases } = release;
  const shown = new Map<string, Case>((wholeCases ?? cases).map((each) => [each.id, each]));
  const given = dataset && !manifest.salted ? readDataset(release, dataset) : undefined;
  const needPrivate = new Set(manifest.needs_private_fields);
  return new Map(
    plan.cases.flatMap(({ id, digest, strata }): [string, KnownCase][] => {
      const own = shown.get(id);
      // Often a case's only private fields are the labels that the plan shows.
      const whole = [given?.get(id), own, own && { ...own, labels: strata }].find(
        (each) => each && digestJson(each) === digest,
      );
      if (whole) return [[id, { case: whole, extent: 'whole' }]];
      return own ? [[id, { case: own, extent: needPrivate.has(id) ? 'public' : 'enough' }]] : [];
    }),
  );
}

/** A program may read any field. */
export function hasNeededFields({ extent }: KnownCase, { evaluator }: PlannedEvaluator): boolean {
  return extent === 'whole' || evaluator?.name === 'bundle' || (extent === 'enough' && evaluator !== null);
}

/** Throws unless it has every planned case that it names just as it was planned. */
function readDataset({ plan }: Release, entry: DatasetConfig): Map<string, Case> {
  const needsTests = plan.evaluators.some(({ evaluator }) => evaluator?.name === 'tests');
  const load = (limit?: number): Map<string, Case> => {
    const problems: Problem[] = [];
    const dataset = loadDataset({ ...entry, limit }, problems, { task: plan.task, needsTests });
    if (!dataset) throw problemsError(problems);
    return new Map(dataset.cases.map((each) => [each.id, each]));
  };
  // A study with a limit never read the later rows, which may have mistakes.
  const first = load(plan.cases.length);
  const cases = plan.cases.every(({ id }) => first.has(id)) ? first : load();
  const shared = plan.cases.filter(({ id }) => cases.has(id));
  const altered = shared.filter(({ id, digest }) => digestJson(cases.get(id)) !== digest).map(({ id }) => id);
  if (shared.length > 0 && altered.length === 0) return cases;
  const message =
    shared.length === 0
      ? 'It has none of the cases of the release.'
      : `These cases do not match their digests in the release's plan: ${listSome(altered)}.`;
  const suggestion =
    'Name the very file that the study used, with the --columns, --format and --encoding of its config.';
  throw problemsError([{ file: entry.path, message, suggestion }]);
}
