import { verdictKey } from '@exgen/analysis';
import type { DatasetSource } from '@exgen/datasets';
import {
  type Controls,
  type EvaluationRow,
  type Parameters,
  type Problem,
  primaryIds,
  type ReleaseManifest,
} from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { type CaseSelection, knownCases, selectCases } from './cases.ts';
import { coverageNotes, describeDifferences } from './caveats.ts';
import { notJudged, type VerdictComparison } from './compare.ts';
import { withFetching } from './dependencies.ts';
import { chooseEvaluators } from './evaluators.ts';
import { reproducedRates, type SystemRates } from './rates.ts';
import { type ReproductionInput, repeatVerdicts } from './repeat.ts';

export interface ReproduceOptions extends CaseSelection, Omit<DatasetSource, 'path'> {
  /** Files with one entry of `evaluators` each, in place of the published evaluator with that id. */
  config?: readonly string[];
  /** The study's dataset, for the private fields that the release withholds. */
  dataset?: string;
  /** Lets the packages that candidates and parameters name be downloaded. */
  fetch?: boolean;
  concurrency?: number;
}

export interface EvaluatorReproduction {
  id: string;
  primary: boolean;
  /** `none` when nothing could stand in for it. */
  source: 'built-in' | 'config' | 'none';
  /** Whether what ran here has the published evaluator's digest. */
  same_digest: boolean;
  /** The parameters from the release that are not the default. */
  settings: Parameters;
  departures: string[];
  verdicts: Record<VerdictComparison['result'], number>;
}

export interface ComparedVerdict
  extends VerdictComparison,
    Pick<EvaluationRow, 'evaluator' | 'case' | 'candidate_digest'> {
  attempts: string[];
}

export type Reproduction =
  | { result: 'not_verified'; problems: Problem[] }
  | {
      /** `partial`: all that was run is the same, but cases were left out, or evaluators that decide no rate. */
      result: 'reproduced' | 'partial' | 'differs' | 'not_judged';
      kind: ReleaseManifest['kind'];
      /** The ids of those that were looked at. */
      cases: string[];
      planned_cases: number;
      systems: SystemRates[];
      evaluators: EvaluatorReproduction[];
      differences: ComparedVerdict[];
      not_judged: ComparedVerdict[];
      notes: string[];
    };

/** Verifies an untrusted release, evaluates its candidates again, and compares. It writes nothing into the release. */
export async function reproduceRelease(
  folder: string,
  options: ReproduceOptions,
  controls: Controls,
): Promise<Reproduction> {
  const { release, problems } = verifyRelease(folder);
  if (!release || problems.length > 0) return { result: 'not_verified', problems };
  const { plan, manifest } = release;
  const cases = new Set(selectCases(release, options));
  const dataset = options.dataset === undefined ? undefined : { ...options, path: options.dataset };
  const input = { folder, release, cases: knownCases(release, dataset) };
  const { evaluators, compared } = await withFetching(options.fetch ?? false, () =>
    repeatAll(input, cases, options, controls),
  );

  const attempts = Map.groupBy(release.attempts, (row) => verdictKey(row.case, row.candidate_digest ?? ''));
  const { differs = [], not_judged = [] } = Object.groupBy(
    [...compared].map(([{ evaluator, case: id, candidate_digest }, comparison]): ComparedVerdict => {
      const ids = (attempts.get(verdictKey(id, candidate_digest)) ?? []).map(({ attempt_id }) => attempt_id);
      return { evaluator, case: id, candidate_digest, attempts: ids, ...comparison };
    }),
    ({ result }) => result,
  );
  return {
    result: overallResult(evaluators, cases.size === plan.cases.length),
    kind: manifest.kind,
    cases: [...cases],
    planned_cases: plan.cases.length,
    systems: reproducedRates(release, cases, compared),
    evaluators,
    differences: differs,
    not_judged,
    notes: coverageNotes(release, cases, input.cases),
  };
}

async function repeatAll(
  input: ReproductionInput,
  cases: ReadonlySet<string>,
  { config = [], concurrency }: ReproduceOptions,
  controls: Controls,
): Promise<{ evaluators: EvaluatorReproduction[]; compared: Map<EvaluationRow, VerdictComparison> }> {
  const { plan, manifest, evaluations } = input.release;
  const [evaluators, compared]: [EvaluatorReproduction[], Map<EvaluationRow, VerdictComparison>] = [[], new Map()];
  for (const [id, local] of chooseEvaluators(input.release, config)) {
    const rows = evaluations.filter((row) => row.evaluator === id && cases.has(row.case));
    const entry = {
      id,
      primary: primaryIds(plan.analysis).includes(id),
      verdicts: { same: 0, differs: 0, not_judged: 0 },
    };
    const record = (row: EvaluationRow, comparison: VerdictComparison): void => {
      compared.set(row, comparison);
      entry.verdicts[comparison.result]++;
    };
    if (typeof local === 'string') {
      for (const row of rows) record(row, notJudged(row, local));
      evaluators.push({ ...entry, source: 'none', same_digest: false, settings: {}, departures: [] });
      continue;
    }
    const repeated = await repeatVerdicts(input, local, rows, controls, concurrency);
    for (const [row, comparison] of repeated.compared) record(row, comparison);
    const identity = manifest.identities.find((each) => each.id === id);
    evaluators.push({
      ...entry,
      source: local.isOwn ? 'config' : 'built-in',
      same_digest: local.evaluator.digest === identity?.digest,
      settings: local.settings,
      departures: describeDifferences(identity, local, repeated.toolchains),
    });
  }
  return { evaluators, compared };
}

function overallResult(evaluators: readonly EvaluatorReproduction[], hasAllCases: boolean) {
  if (evaluators.some(({ verdicts }) => verdicts.differs > 0)) return 'differs';
  const open = evaluators.filter(({ verdicts }) => verdicts.not_judged > 0);
  const confirmsRates = evaluators.some(({ primary, verdicts }) => primary && verdicts.same > 0);
  if (!confirmsRates || open.some(({ primary, source }) => primary || source !== 'none')) return 'not_judged';
  return hasAllCases && open.length === 0 ? 'reproduced' : 'partial';
}
