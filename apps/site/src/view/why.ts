import { type AttemptRow, type EvaluationRow, primaryIds } from '@exgen/protocol';
import { quote } from 'shell-quote';
import { checkSummary, type ShownCheck, type ShownFinding } from './findings.ts';
import { OUTCOME_MEANINGS } from './outcomes.ts';
import type { Site } from './site.ts';

export interface Judged {
  evaluation: EvaluationRow;
  checks: ShownCheck[];
}

/** A check that an attempt's page leads with. */
export interface Lead {
  title: string;
  check: ShownCheck;
  findings: ShownFinding[];
}

const [MOST_LEADS, MOST_FINDINGS] = [4, 2];

const LIMITS = new Map(
  Object.entries({ wall_time: 'time', total_tokens: 'tokens', model_calls: 'model calls', cost: 'cost' }),
);

/** By the `reason` of an attempt. */
const REASONS = new Map(
  Object.entries({
    crashed: 'Its adapter crashed.',
    'invalid-response': 'Its adapter gave no valid response.',
    'output-limit': 'Its adapter printed more than is allowed.',
    'usage-mismatch': 'The usage that the system reported disagrees with its trace.',
    'cannot-start': 'Its adapter could not be started.',
    halt: 'Something that the system depends on did not work, and the system stopped the run.',
    'refused-files': 'The files that the system delivered were refused.',
    'awaits-batch': 'Its request still waits for a reply in a batch file.',
    'not-reconciled': 'The run stopped before its usage was compared with its trace.',
    'not-frozen': 'The run stopped before its candidate was saved.',
  }),
);

/** An attempt's outcome and its reason, in words. */
export function describeOutcome(site: Site, attempt: AttemptRow): string {
  const { outcome, reason } = attempt;
  if (outcome === 'rejected') {
    const failed = site.rejectingChecks(attempt).find(({ status }) => status === 'fail');
    return failed ? describeCheck(site, failed) : OUTCOME_MEANINGS.rejected;
  }
  const limit = LIMITS.get(reason ?? '');
  if (outcome === 'over_limit' && limit) return `The system passed the limit on ${limit}.`;
  if (outcome === 'usage_unknown' && limit)
    return `The candidate was accepted, but the system did not report its ${limit}, on which there is a limit.`;
  if (outcome === 'failed' && reason === 'reported') return 'The system reported a failure.';
  if (reason?.startsWith('missing ')) return `The candidate lacks ${reason.slice('missing '.length)}.`;
  return REASONS.get(reason ?? '') ?? OUTCOME_MEANINGS[outcome];
}

/** What prints an attempt's message, which no release contains. Undefined for an outcome that has none. */
export function messageCommand({ manifest }: Site, { outcome, reason, attempt_id }: AttemptRow): string | undefined {
  const hasMessage = ['failed', 'abstained', 'infrastructure_error', 'evaluator_error'].includes(outcome);
  return hasMessage || reason === 'refused-files' ? quote(['exgen', 'show', manifest.run, attempt_id]) : undefined;
}

/** The checks that rejected an attempt. For any other: those that found a wrong program which passes its tests. */
export function leadingChecks(site: Site, { outcome }: AttemptRow, judged: readonly Judged[]): Lead[] {
  const isRejected = outcome === 'rejected';
  const own = judged.filter(({ evaluation }) => !isRejected || isRejecting(site, evaluation));
  return own
    .flatMap(({ checks }) => checks)
    .filter(({ status, shown }) => (isRejected ? status === 'fail' : shown.some(({ witness }) => witness)))
    .slice(0, MOST_LEADS)
    .map((check) => {
      const witnesses = check.shown.filter(({ witness }) => witness);
      return {
        title: isRejected ? describeCheck(site, check) : 'The tests have a hole.',
        check,
        findings: (witnesses.length > 0 ? witnesses : check.shown).slice(0, MOST_FINDINGS),
      };
    });
}

export function isRejecting({ plan }: Site, { evaluator, verdict }: EvaluationRow): boolean {
  return verdict === 'rejected' && primaryIds(plan.analysis).includes(evaluator);
}

/** Only a built-in says what its checks mean. */
function describeCheck(site: Site, { id, message }: Pick<ShownCheck, 'id' | 'message'>): string {
  const first = message?.split('\n', 1)[0];
  return checkSummary(id, site) ?? (first && first.length <= 200 ? first : `The check “${id}” failed.`);
}
