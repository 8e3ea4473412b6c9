import type { Case } from './case.ts';
import type { TracesConfig } from './config.ts';
import type { Problem } from './error.ts';
import type { Plan, PlannedEvaluator } from './plan.ts';
import type { PricingConfig } from './prices.ts';
import type { Overrides, Pace } from './records.ts';

/** What the planner makes of a config, for the other stages. */
export interface Planned {
  plan: Plan;
  /** With their private fields. */
  cases: Case[];
  pace: Pace;
  /** Like the pace, these two are not part of the plan. `traces.file` is absolute. */
  traces: TracesConfig;
  pricing: PricingConfig | undefined;
  /** The config's, in which its programs start. */
  folder: string;
  warnings: Problem[];
  /** Those of them that bear on the figures, and so are said when a run starts. */
  sampleWarnings: Problem[];
  /** The dataset is withheld only because it was in the earlier plan. */
  keepsVisibility?: boolean;
}

export interface PlanChange {
  /** Whether it leaves the candidates valid, so that an amendment can accept it. */
  amendable: boolean;
  message: string;
}

/** The config of an existing run, planned again. */
export interface Replanned extends Planned {
  changes: PlanChange[];
  overrides: Overrides;
}

export interface SelectedEvaluator {
  evaluator: PlannedEvaluator;
  /** Where its command starts. Default: the folder of the run's config. */
  folder?: string;
}
