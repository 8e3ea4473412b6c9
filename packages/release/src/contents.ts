import type {
  AttemptRow,
  Calibration,
  EvaluationRow,
  PublicCase,
  PublicPlan,
  ReleaseManifest,
  Summary,
  TryRow,
} from '@exgen/protocol';
import { hexOf } from '@exgen/protocol';

/** All of a release but its candidates. */
export interface Release {
  manifest: ReleaseManifest;
  plan: PublicPlan;
  /** Empty when briefs are withheld. */
  cases: PublicCase[];
  tries: TryRow[];
  evaluations: EvaluationRow[];
  attempts: AttemptRow[];
  summary: Summary;
  /** Of the primary evaluator. */
  calibration: Calibration | null;
}

export const FILES = {
  manifest: 'release.json',
  plan: 'plan.json',
  cases: 'cases.jsonl',
  tries: 'tries.jsonl',
  evaluations: 'evaluations.jsonl',
  attempts: 'attempts.jsonl',
  summary: 'summary.json',
  /** The only one that a release may lack. */
  calibration: 'calibration.json',
  csv: 'attempts.csv',
  sums: 'SHA256SUMS',
} as const;

export function candidatePath(digest: string): string {
  return `candidates/${hexOf(digest)}`;
}
