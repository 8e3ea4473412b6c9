import {
  type CalibrationItem,
  type CalibrationRates,
  type CalibrationSummary,
  compareText,
  type ErrorRate,
  type EvaluatorResponse,
  type Label,
  type Verdict,
} from '@exgen/protocol';
import { wilsonInterval } from './statistics/rate.ts';

const WRONG_VERDICT: Record<Label, Verdict> = { sound: 'rejected', broken: 'accepted' };

export function summariseCalibration(items: readonly CalibrationItem[], confidence: number): CalibrationSummary {
  const by = (key: 'part' | 'language' | 'defect'): CalibrationSummary['parts'] =>
    [...Map.groupBy(items, (item) => item[key])]
      .flatMap(([id, group]) => (id === null ? [] : [{ id, ...errorRates(group, confidence) }]))
      .sort((a, b) => compareText(a.id, b.id));
  return {
    overall: errorRates(items, confidence),
    parts: by('part'),
    languages: by('language'),
    defects: by('defect'),
  };
}

export function isMistake({ label, verdict }: CalibrationItem): boolean {
  return verdict === WRONG_VERDICT[label];
}

/** What "the solution passes and the starter fails" would have said, if the response tells. */
export function weakVerdict({ verdict, message, checks }: EvaluatorResponse): CalibrationItem['weak_verdict'] {
  const [complete, solution, starter] = ['complete', 'solution-passes', 'starter-fails'].map(
    (wanted) => checks?.find(({ id }) => id === wanted)?.status,
  );
  if (verdict === 'error' || !solution || !starter) return null;
  if (solution === 'fail' || starter === 'fail') return 'rejected';
  if (solution !== 'skip' && starter !== 'skip') return 'accepted';
  // A check is skipped for what the machine lacks, which the message names, or for what the exercise lacks.
  if (message) return null;
  if (complete === 'fail') return 'rejected';
  return solution === 'skip' ? null : 'accepted';
}

function errorRates(items: readonly CalibrationItem[], confidence: number): CalibrationRates {
  const judged = items.filter(({ verdict }) => verdict !== 'error');
  const rate = (label: Label, key: 'verdict' | 'weak_verdict'): ErrorRate => {
    const verdicts = judged.flatMap((item) => (item.label === label ? (item[key] ?? []) : []));
    return errorRate(
      verdicts.filter((verdict) => verdict === WRONG_VERDICT[label]).length,
      verdicts.length,
      confidence,
    );
  };
  const expecting = judged.filter(({ label, check }) => label === 'broken' && check !== null);
  const caught = expecting.filter(
    ({ verdict, failed, check }) => verdict === 'rejected' && failed.includes(check ?? ''),
  );
  return {
    items: items.length,
    errors: items.length - judged.length,
    false_accepts: rate('broken', 'verdict'),
    false_rejects: rate('sound', 'verdict'),
    weak_test: { false_accepts: rate('broken', 'weak_verdict'), false_rejects: rate('sound', 'weak_verdict') },
    expected_check: { caught: caught.length, judged: expecting.length },
  };
}

function errorRate(wrong: number, judged: number, confidence: number): ErrorRate {
  if (judged === 0) return { wrong, judged, rate: null, low: null, high: null };
  return { wrong, judged, rate: wrong / judged, ...wilsonInterval(wrong / judged, judged, confidence) };
}
