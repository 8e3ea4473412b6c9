import type { Check, EvaluatorResponse, Finding } from '@exgen/protocol';

/** Any failed check rejects. The score is the share of the checks that ran and did not fail. */
export function respond(checks: Check[], metrics: Record<string, number>): EvaluatorResponse {
  const ran = checks.filter(({ status }) => status !== 'skip');
  const failed = ran.filter(({ status }) => status === 'fail');
  const score = ran.length > 0 ? (ran.length - failed.length) / ran.length : null;
  return { verdict: failed.length > 0 ? 'rejected' : 'accepted', score, checks, metrics };
}

/** The check `complete`, as far as the files alone decide it. */
export function completeness(findings: Finding[]): Omit<Check, 'id'> {
  return findings.length > 0
    ? { status: 'fail', message: 'A part is missing or unreadable.', findings }
    : { status: 'pass', message: 'Every part is there.' };
}
