import { failedCheckIds } from '@exgen/analysis';
import { type AttemptRow, MISSING_OUTCOMES, type Outcome, type Summary } from '@exgen/protocol';
import type { Site } from './site.ts';

export type Tone = 'good' | 'bad' | 'weak' | 'missing';

/** In the order in which to show them. */
export const OUTCOME_MEANINGS: Record<Outcome, string> = {
  success: 'Complete, within every limit, and accepted.',
  rejected: 'A primary evaluator rejected the candidate.',
  incomplete: 'A required part is missing, or the files were refused.',
  failed: 'The system reported a failure, its adapter crashed, or its usage disagrees with its trace.',
  abstained: 'The system declined.',
  over_limit: 'A limit on time, tokens, model calls or cost was passed.',
  usage_unknown: 'Accepted, but the usage needed to judge a limit was not reported.',
  evaluator_error: 'The evaluator could not judge the candidate.',
  not_evaluated: 'A primary evaluator has not seen the candidate.',
  infrastructure_error: 'Something that the system depends on did not work.',
  interrupted: 'The runner died during the try.',
  cancelled: 'The user stopped the try.',
  not_started: 'No try was made.',
};

/** Each tone has a sign too, so that colour is never the only cue. */
export const SIGNS: Record<Tone, string> = { good: '✓', bad: '✕', weak: '–', missing: '?' };

export const TONE_MEANINGS: Record<Tone, string> = {
  good: 'Success',
  bad: 'Rejected',
  weak: 'Nothing to judge',
  missing: 'No result of its own',
};

export function outcomeTone(outcome: Outcome): Tone {
  if (outcome === 'success') return 'good';
  if (outcome === 'rejected') return 'bad';
  return MISSING_OUTCOMES.includes(outcome) ? 'missing' : 'weak';
}

export function outcomeLabel(outcome: string): string {
  return outcome.replaceAll('_', ' ');
}

/** Those that some attempt has. */
export function outcomesIn({ systems }: Summary): Outcome[] {
  const all = Object.keys(OUTCOME_MEANINGS) as Outcome[];
  return all.filter((outcome) => systems.some(({ outcomes }) => outcomes[outcome] > 0));
}

/** The checks that an attempt was rejected for, as the summary counts them. */
export function failedChecks(site: Site, attempt: AttemptRow): string[] {
  return failedCheckIds(site.rejectingChecks(attempt));
}
