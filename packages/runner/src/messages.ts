import { explainTry, GAP_MEANINGS } from '@exgen/analysis';
import type { Reconciliation, TryRecord, TryRow } from '@exgen/protocol';

export function describeTry({ status, reason }: TryRow, record: TryRecord): string {
  const label = reason && reason !== 'reported' ? `${status} (${reason})` : status;
  const why = status === 'completed' || reason?.startsWith('missing') ? undefined : explainTry(record);
  return why ? `${label}: ${why}` : label;
}

export function pauseReason(system: string, last: TryRecord, halt: boolean): string {
  const cause = halt ? 'an error that needs someone to act' : 'several infrastructure errors in a row';
  const why = explainTry(last);
  const advice = halt
    ? ''
    : '\nIf these attempts will never work, go on with --no-pause: they then use up their retries.';
  return `The system ${system} is paused after ${cause}${why ? `: ${why}` : '.'}${advice}`;
}

export function unobservedUsage(attempt: string, { gap, figures }: Reconciliation): string {
  const why =
    figures.length === 0 ? 'it reports none' : gap ? GAP_MEANINGS[gap] : 'its spans do not give the reported figures';
  return `The usage of ${attempt} is not checked, since ${why}. Its outcome stands, and the report counts such attempts.`;
}

export function unreportedUsage(system: string, figure: string, isLimit: boolean): string {
  const effect = isLimit
    ? 'its accepted attempts will end as usage_unknown, not as successes'
    : 'the budget cannot count it';
  return `The system ${system} does not report ${figure} in its usage, so ${effect}.`;
}
