export interface JobEnding {
  /** Without one, the job just vanishes, as in a restart. */
  event?: { type: string; terminationReason?: string; completionStatus?: string; message?: string };
  saves?: 'all' | 'part' | 'nothing new';
  lastProgress?: string;
}

const ERRORS = `NO_ADMISSIBLE_CONCEPT CONCEPT_ADMITTED_WITH_FINDINGS MECHANICAL_REPAIR_EXHAUSTED
  POST_REPAIR_CORRECTION_EXHAUSTED REPAIR_BUDGET_EXHAUSTED ATTEMPT_CAP_REACHED REPAIR_DID_NOT_IMPROVE
  NO_SCHEDULABLE_SURFACE REVIEW_UNAVAILABLE UNCHANGED_CANDIDATE_RESUBMITTED AGENT_ERROR ENVIRONMENT_UNAVAILABLE
  RUN_FAILED NOT_STARTED CONVERGED`.split(/\s+/);
const CANCELS = ['DEADLINE_EXCEEDED', 'TOKEN_BUDGET_EXHAUSTED', 'CANCELLED'];

const done = (completionStatus: string, terminationReason: string, saves: JobEnding['saves']): JobEnding => ({
  event: { type: 'DONE', completionStatus, terminationReason },
  saves,
});

/** Every way in which a whole-exercise job is known to end, by its status or its reason. */
export const ENDINGS: Readonly<Record<string, JobEnding>> = {
  SUCCESS: done('SUCCESS', 'CONVERGED', 'all'),
  NEEDS_REVIEW: done('NEEDS_REVIEW', 'REPAIR_BUDGET_EXHAUSTED', 'all'),
  UNCHANGED: done('SUCCESS', 'CONVERGED', 'nothing new'),
  PARTIAL: done('PARTIAL', 'CONVERGED', 'part'),
  NOT_SAVED: {
    event: {
      type: 'ERROR',
      terminationReason: 'NO_SCHEDULABLE_SURFACE',
      message: 'The exercise passed verification but could not be saved.',
    },
  },
  NO_CONCEPT: {
    event: { type: 'ERROR', terminationReason: 'AGENT_ERROR' },
    lastProgress: 'No exercise concept passed the review.',
  },
  RESTART: {},
  ...Object.fromEntries(ERRORS.map((reason) => [reason, { event: { type: 'ERROR', terminationReason: reason } }])),
  ...Object.fromEntries(CANCELS.map((reason) => [reason, { event: { type: 'CANCELLED', terminationReason: reason } }])),
};
