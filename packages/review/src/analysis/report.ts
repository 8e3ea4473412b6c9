import { failedCheckIds, sumUsage, verdictKey } from '@exgen/analysis';
import type { EvaluationRow, Usage, Verdict } from '@exgen/protocol';
import { type Criterion, type Judgement, OVERALL_CRITERION, type Review, type ReviewSample } from '../records.ts';
import {
  currentSheets,
  measureReliability,
  type RatedItem,
  type Reliability,
  ratedItems,
  type SystemRating,
  systemRating,
} from './ratings.ts';
import { type VersusRaters, versusRaters } from './versus.ts';

export interface JudgeReport {
  id: string;
  model: string;
  labels: 'model-labelled';
  /** Items on which it gave every level. */
  rated: number;
  flags: { item: string; levels: Record<string, number>; comment: string | null }[];
  unusable: { item: string; problem: string }[];
  /** Its "fit for students" counts as accepting. */
  versus_raters: VersusRaters;
  usage: Usage;
  usage_lower_bound: boolean;
}

export interface ReviewReport extends Pick<ReviewSample, 'seed' | 'from' | 'rubric'> {
  sample: string;
  confidence: number;
  raters: { rater: string; items: number }[];
  reliability: Reliability[];
  systems: (ReviewSample['systems'][number] & { ratings: SystemRating[] })[];
  evaluators: (VersusRaters & { id: string })[];
  judges: JudgeReport[];
  /** The key, with every rating by a person, and every verdict by its evaluator. */
  items: (RatedItem & { verdicts: Record<string, { verdict: Verdict; failed_checks: string[] }> })[];
}

/** `evaluations` are the verdicts in force, so an amendment shows here as it does in the rates. */
export function reportReview(
  { sample, sheets, judgements }: Review,
  evaluations: readonly EvaluationRow[],
  confidence: number,
): ReviewReport {
  const { id, seed, from, rubric } = sample;
  const current = currentSheets(sheets);
  const rowsOn = Map.groupBy(evaluations, (row) => verdictKey(row.case, row.candidate_digest));
  const verdictsOn = (item: RatedItem): EvaluationRow[] =>
    rowsOn.get(verdictKey(item.case, item.candidate_digest)) ?? [];
  const items = ratedItems(sample, current);
  const accepts = (evaluator: string, item: RatedItem): boolean | undefined => {
    const { verdict = 'error' } = verdictsOn(item).find((row) => row.evaluator === evaluator) ?? {};
    return verdict === 'error' ? undefined : verdict === 'accepted';
  };
  return {
    sample: id,
    seed,
    from,
    confidence,
    raters: current.map(({ rater, ratings }) => ({
      rater,
      items: ratings.filter(({ levels }) => Object.keys(levels).length > 0).length,
    })),
    reliability: rubric.map((criterion) => measureReliability(items, criterion, confidence, seed)),
    systems: sample.systems.map((system) => ({
      ...system,
      ratings: rubric.map((criterion) => systemRating(items, system.id, criterion)),
    })),
    evaluators: [...new Set(evaluations.map(({ evaluator }) => evaluator))].map((evaluator) => ({
      id: evaluator,
      ...versusRaters(items, (item) => accepts(evaluator, item)),
    })),
    judges: [...Map.groupBy(judgements, ({ judge }) => judge)].map(([judge, own]) =>
      reportJudge(judge, own, items, rubric),
    ),
    rubric,
    items: items.map((item) => ({
      ...item,
      verdicts: Object.fromEntries(
        verdictsOn(item).map(({ evaluator, verdict, checks }) => [
          evaluator,
          { verdict, failed_checks: failedCheckIds(checks) },
        ]),
      ),
    })),
  };
}

function reportJudge(
  id: string,
  judgements: readonly Judgement[],
  items: readonly RatedItem[],
  rubric: readonly Criterion[],
): JudgeReport {
  const last = new Map(judgements.map((judgement) => [judgement.item, judgement]));
  const current = items.flatMap((item) => last.get(item.id) ?? []);
  const isPoor = ({ levels: given }: Judgement): boolean =>
    rubric.some(({ id, levels }) => levels.some(({ value, poor }) => poor && value === given[id]));
  const { usage, isLowerBound } = sumUsage(judgements.flatMap((judgement) => judgement.usage ?? []));
  return {
    id,
    model: judgements[0]?.model ?? '',
    labels: 'model-labelled',
    rated: current.filter(({ problem }) => problem === null).length,
    flags: current.filter(isPoor).map(({ item, levels, comment }) => ({ item, levels, comment })),
    unusable: current.flatMap(({ item, problem }) => (problem === null ? [] : { item, problem })),
    versus_raters: versusRaters(items, (item) => {
      const answer = last.get(item.id)?.levels[OVERALL_CRITERION];
      return answer === undefined ? undefined : answer === 1;
    }),
    usage,
    usage_lower_bound: isLowerBound,
  };
}
