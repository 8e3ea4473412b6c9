import {
  type AttemptRow,
  type EvaluationRow,
  isWithheldCase,
  type PlannedEvaluator,
  type PublicCase,
  type PublicIdentity,
  type PublicPlan,
  type ReleaseManifest,
  type Summary,
  type TryRow,
} from '@exgen/protocol';

/** A run or a release, in the form that both have. */
export interface Side {
  kind: 'run' | 'release';
  run: string;
  /** As a message should name it. */
  path: string;
  releaseKind?: ReleaseManifest['kind'];
  plan: PublicPlan;
  /** Of the primary evaluators that have seen a candidate. */
  identities: PublicIdentity[];
  /** The evaluators with their private fields, which only a run has. */
  definitions?: PlannedEvaluator[];
  /** Of a release whose cases have salted digests. */
  saltId?: string;
  /** Of a run: what its releases salt them with. */
  salt?: string;
  /** Undefined where they are withheld. */
  publicFields?(caseId: string): PublicCase | undefined;
  /** A release has only those that it publishes. */
  labels(caseId: string): Record<string, string>;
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

/** A release that withholds cases hides the names that a process evaluator gave. */
export function withholds({ kind, plan }: Side): boolean {
  return kind === 'release' && plan.cases.some((each) => isWithheldCase(plan, each));
}
