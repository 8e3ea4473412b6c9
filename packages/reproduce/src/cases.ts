import { randomInt } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadDataset } from '@exgen/datasets';
import { isFolder, readSalt } from '@exgen/files';
import { FOLDER_SALT } from '@exgen/ledger';
import { readsFieldByField } from '@exgen/migrations';
import {
  type Case,
  type DatasetConfig,
  digestJson,
  ExgenError,
  listSome,
  type PlannedCase,
  type PlannedEvaluator,
  type Problem,
  problemsError,
  publicCase,
  saltDigest,
  saltId,
  suggest,
  unlessRefused,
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
  /**
   * `whole` matches the plan's digest. `given` is the user's, and only its public fields could be compared. `enough` lacks
   * only fields that no built-in evaluator reads.
   */
  extent: 'whole' | 'given' | 'enough' | 'public';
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
  const digestOf = caseDigester(release, dataset);
  const given = dataset && shown.size > 0 ? readDataset(release, dataset, digestOf) : undefined;
  const needPrivate = new Set(manifest.needs_private_fields);
  const isWhole = wholeCases !== null || !manifest.withheld.includes('private_fields');
  return new Map(
    plan.cases.flatMap(({ id, digest, strata }): [string, KnownCase][] => {
      const own = shown.get(id);
      if (own && isWhole) return [[id, { case: own, extent: 'whole' }]];
      const theirs = own && given?.get(id);
      if (theirs) return [[id, { case: theirs, extent: digestOf ? 'whole' : 'given' }]];
      // Often a case's only private fields are the labels that the plan shows.
      const whole = [own, own && { ...own, labels: strata }].find((each) => each && digestOf?.(each) === digest);
      if (whole) return [[id, { case: whole, extent: 'whole' }]];
      return own ? [[id, { case: own, extent: needPrivate.has(id) ? 'public' : 'enough' }]] : [];
    }),
  );
}

type Digester = (each: Case) => string;

/** Gives a case's digest as the plan has it. Undefined when that takes a salt which is neither here nor beside the dataset. */
function caseDigester({ manifest }: Release, dataset: DatasetConfig | undefined): Digester | undefined {
  if (!manifest.salted) return digestJson;
  const folder = dirname(dataset?.path ?? '.');
  const beside = isFolder(folder) ? readdirSync(folder).filter((name) => /(^|\.)salt$/.test(name)) : [];
  const files = [FOLDER_SALT, ...[FOLDER_SALT, ...beside].map((name) => join(folder, name))];
  const salt = [manifest.salt, ...files.map((file) => unlessRefused(() => readSalt(file)))].find(
    (each) => each && saltId(each) === manifest.salt_id,
  );
  return salt ? (each) => saltDigest(salt, digestJson(each)) : undefined;
}

/** A program may read any field. */
export function hasNeededFields({ extent }: KnownCase, { evaluator }: PlannedEvaluator): boolean {
  return (
    extent === 'whole' ||
    extent === 'given' ||
    evaluator?.name === 'bundle' ||
    (extent === 'enough' && evaluator !== null)
  );
}

/** Throws unless it has every planned case that it names just as it was planned, as far as that can be told. */
function readDataset({ plan, cases: shown }: Release, entry: DatasetConfig, digestOf?: Digester): Map<string, Case> {
  const needsTests = plan.evaluators.some(({ evaluator }) => evaluator?.name === 'tests');
  const load = (limit?: number): Map<string, Case> => {
    const problems: Problem[] = [];
    const dataset = loadDataset({ ...entry, limit }, problems, {
      task: plan.task,
      needsTests,
      fieldByField: readsFieldByField(plan),
    });
    if (!dataset) throw problemsError(problems);
    return new Map(dataset.cases.map((each) => [each.id, each]));
  };
  // A study with a limit never read the later rows, which may have mistakes.
  const first = load(plan.cases.length);
  const cases = plan.cases.every(({ id }) => first.has(id)) ? first : load();
  const published = new Map(shown.map((each) => [each.id, each]));
  const shared = plan.cases.filter(({ id }) => cases.has(id) && published.has(id));
  const matches = ({ id, digest }: PlannedCase): boolean => {
    const each = cases.get(id) as Case;
    return digestOf ? digestOf(each) === digest : Bun.deepEquals(publicCase(each, plan.task), published.get(id));
  };
  const altered = shared.filter((each) => !matches(each)).map(({ id }) => id);
  if (shared.length > 0 && altered.length === 0) return cases;
  const message =
    shared.length === 0
      ? 'It has none of the cases of the release.'
      : `These cases do not match ${digestOf ? "their digests in the release's plan" : 'their public fields in the release'}: ${listSome(altered)}.`;
  const suggestion =
    'Name the very file that the study used, with the --columns, --format and --encoding of its config.';
  throw problemsError([{ file: entry.path, message, suggestion }]);
}
