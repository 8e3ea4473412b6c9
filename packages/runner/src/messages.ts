import { AWAITS_BATCH, explainTry, GAP_MEANINGS } from '@exgen/analysis';
import type { Reconciliation, TryRecord, TryRow } from '@exgen/protocol';

export function describeTry({ status, reason }: TryRow, record: TryRecord): string {
  if (reason === AWAITS_BATCH) return 'waiting';
  const label = reason && reason !== 'reported' ? `${status} (${reason})` : status;
  const why = status === 'completed' || reason?.startsWith('missing') ? undefined : explainTry(record);
  return why ? `${label}: ${why}` : label;
}

const PAUSE_CAUSES = {
  halt: 'an error that needs someone to act',
  streak: 'several infrastructure errors in a row',
  unblamed: 'an infrastructure error that may be an outage',
};

export function pauseReason(system: string, last: TryRecord, kind: keyof typeof PAUSE_CAUSES): string {
  const [cause, halt] = [PAUSE_CAUSES[kind], kind === 'halt'];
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

export function unreportedUsage(system: string, figure: string): string {
  return `The system ${system} does not report ${figure} in its usage, so its accepted attempts will end as usage_unknown, not as successes.`;
}
