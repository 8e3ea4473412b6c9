import type { JournalEntry, TryOutcome } from './journal.ts';
import { finalEvent, type JobEvent, type JobStatus } from './status.ts';
import { result } from './try-context.ts';

const NOT_HYPERIONS_FAULT = ['CONVERGED', 'CANCELLED', 'ENVIRONMENT_UNAVAILABLE', 'RUN_FAILED', 'NOT_STARTED'];
const LIMITS = ['DEADLINE_EXCEEDED', 'TOKEN_BUDGET_EXHAUSTED'];
const UNSAVED = /passed verification.{0,200}(could not be saved|sav(e|ing)\b.{0,40}failed)/is;

export const NO_EVIDENCE = 'Artemis no longer knows how the job ended: it restarted, or the status expired.';

/** What a job's ending means. `stop` says whether exgen asked it to stop, and why. */
export function judgeJob(status: JobStatus | undefined, stop: JournalEntry['stop']): TryOutcome {
  const end = status && finalEvent(status);
  if (!end) return result(stop ? stoppedBy(stop) : 'infrastructure_error', NO_EVIDENCE, 'unread');
  const { type, completionStatus, terminationReason: reason = type === 'CANCELLED' ? type : '' } = end;
  const words = new Set([type, completionStatus, reason].filter(Boolean));
  const message = `The job ended ${[...words].join(', ')}. ${end.message?.slice(0, 500) ?? ''}`.trim();
  if (type === 'DONE') {
    if (completionStatus === 'PARTIAL') return result('infrastructure_error', message, 'unread');
    if (end.liveExerciseChanged === false) return result('failed', `${message} The exercise is still blank.`, 'spent');
    return result('completed', message, 'spent');
  }
  if (type === 'ERROR' && UNSAVED.test(end.message ?? '')) return result('infrastructure_error', message, 'spent');
  const wasStopped = ['CANCELLED', 'CONVERGED'].includes(reason) || (type === 'CANCELLED' && !LIMITS.includes(reason));
  if (stop && wasStopped) return result(stoppedBy(stop), message, 'spent');
  if (NOT_HYPERIONS_FAULT.includes(reason)) return result('infrastructure_error', message, 'spent');
  if (reason === 'NO_ADMISSIBLE_CONCEPT' || (reason === 'AGENT_ERROR' && rejectedConcepts(status.events)))
    return result('abstained', message, 'spent');
  // Also for a reason that is new: a retry would give Hyperion a second sample.
  return result('failed', message, 'spent');
}

/** A job that used up its time has had its turn. One that the user cancelled has not. */
function stoppedBy(stop: NonNullable<JournalEntry['stop']>): 'failed' | 'stopped' {
  return stop === 'timeout' ? 'failed' : 'stopped';
}

/** Older builds have no reason for this, and say it only in their last progress message. */
function rejectedConcepts(events: readonly JobEvent[]): boolean {
  return events.findLast(({ type }) => type === 'PROGRESS')?.message?.startsWith('No exercise concept passed') ?? false;
}
