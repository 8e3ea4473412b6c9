import type { Usage } from '@exgen/protocol';

export interface Criterion {
  /** The name of its column. */
  id: string;
  title: string;
  question: string;
  /** `rising`: higher is better. `centred`: the middle level is best. `yes-no`: 1 is yes, and 0 is no. */
  scale: 'rising' | 'centred' | 'yes-no';
  /** In their order. A model judge flags an item for a `poor` level. */
  levels: { value: number; label: string; anchor: string; poor: boolean }[];
}

/** The criterion that is compared with verdicts. */
export const OVERALL_CRITERION = 'fit_for_students';

/** `delivered`: every attempt with a whole candidate within its limits, whatever the verdict. */
export type ReviewPool = 'delivered' | 'successes';

/** One candidate for one case. Attempts that gave the very same files share an item. */
export interface ReviewItem {
  id: string;
  case: string;
  candidate_digest: string;
  attempts: { attempt_id: string; system: string }[];
}

/** What was handed to raters, with the key to it. */
export interface ReviewSample {
  id: string;
  seed: number;
  from: ReviewPool;
  /** Counts of attempts. `paired` ones were drawn together with one of every other system, for the same case. */
  systems: { id: string; planned: number; eligible: number; drawn: number; paired: number }[];
  rubric: Criterion[];
  items: ReviewItem[];
}

export interface Rating {
  item: string;
  /** By criterion. One that was not rated is left out. */
  levels: Record<string, number>;
  comment: string | null;
}

/** All that one person has rated. It replaces the earlier sheets of that rater, and an empty one withdraws them. */
export interface RaterSheet {
  rater: string;
  ratings: Rating[];
}

/** A model's answer on one item. The last one of a judge counts. */
export interface Judgement extends Rating {
  /** A digest of the model's settings and its prompt. */
  judge: string;
  model: string;
  reply: string | null;
  /** Why there are no levels. */
  problem: string | null;
  usage: Usage | null;
}

export type ReviewRecord =
  | { kind: 'sample'; value: ReviewSample }
  | { kind: 'sheet'; value: RaterSheet }
  | { kind: 'judgement'; value: Judgement };

/** A sample and all that was recorded of it, oldest first. */
export interface Review {
  sample: ReviewSample;
  sheets: RaterSheet[];
  judgements: Judgement[];
}
