import type {
  AttemptRow,
  EvaluationRow,
  PlannedEvaluator,
  PublicIdentity,
  PublicPlan,
  Summary,
  TryRow,
} from '@exgen/protocol';

/** A run or a release, in the form that both have. */
export interface Side {
  kind: 'run' | 'release';
  run: string;
  plan: PublicPlan;
  /** Of the primary evaluator. Absent until that has seen a candidate. */
  identity?: PublicIdentity;
  /** The primary evaluator with its private fields, which only a run has. */
  definition?: PlannedEvaluator;
  tries: TryRow[];
  evaluations: EvaluationRow[];
  attempts: AttemptRow[];
  summary: Summary;
}

export interface Both<T> {
  before: T;
  after: T;
}

export const SIDES = ['before', 'after'] as const;

export function forBoth<T>(make: (side: keyof Both<T>) => T): Both<T> {
  return { before: make('before'), after: make('after') };
}

/** The release of a dataset that is not public salts its digests, and hides the names that a process evaluator gave. */
export function withholds({ kind, plan }: Side): boolean {
  return kind === 'release' && plan.dataset.visibility !== 'public';
}
