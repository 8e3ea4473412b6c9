import { isUnsettled } from '@exgen/analysis';
import { formatDuration } from '@exgen/protocol';
import { type AdapterCheck, checkMaker, type MakeCheck } from './check.ts';
import type { ProbeResult, TestTarget } from './probe.ts';

/** For the endings that are no result of the system's, by reason or else by status. */
const ADVICE: Record<string, string> = {
  crashed: 'Exit with 0 once a candidate is written. Catch errors, and answer "failed" or "infrastructure_error".',
  'invalid-response': 'Print one JSON object with a "status" as the last line of stdout, and all else to stderr.',
  'output-limit': 'Write the candidate to output_dir, and print less.',
  'refused-files': 'Write only plain files and folders to output_dir.',
  'usage-mismatch': 'Count every model call in both "usage" and the trace, or remove "reconcile".',
  infrastructure_error: 'Fix the cause, and test again.',
};

export function judgeReply(reply: ProbeResult): AdapterCheck {
  const say = checkMaker('reply', reply.log);
  if (hasCandidate(reply)) return say('pass', `It delivered a candidate in ${wallTime(reply)}.`);
  return judgeBroken(reply, say) ?? say('warn', describeEnding(reply), adviseOnResult(reply));
}

/** Repetitions must work after each other, and be samples of their own. */
export function judgeRepeat(repeat: ProbeResult, reply: ProbeResult, { system }: TestTarget): AdapterCheck {
  const say = checkMaker('repeat', repeat.log);
  const broken = judgeBroken(repeat, say);
  if (broken) return broken;
  if (!hasCandidate(repeat)) {
    return hasCandidate(reply)
      ? say(
          'warn',
          describeEnding(repeat),
          'Make sure that nothing which one attempt leaves behind is in the way of the next.',
        )
      : say('fail', `Neither attempt gave a whole candidate. ${describeEnding(repeat)}`, adviseOnResult(repeat));
  }
  if (repeat.row.cached)
    return say('warn', 'A request with a new seed was answered from a cache.', 'Make "seed" part of the key.');
  if (repeat.row.candidate_digest === reply.row.candidate_digest) {
    const advice = system.command
      ? 'If the system can sample, pass "seed" on and turn its caches off. Otherwise one repetition is enough.'
      : 'If it always does, one repetition is enough.';
    return say('warn', 'Another seed gave the very same candidate, so repetitions may add nothing.', advice);
  }
  return say('pass', `A second attempt, with another seed, delivered a candidate of its own in ${wallTime(repeat)}.`);
}

/** A failed check if the try broke the protocol or could not reach its system. */
export function judgeBroken(observed: ProbeResult, say: MakeCheck): AdapterCheck | undefined {
  const { record } = observed;
  if (record.endings.at(-1)?.operation === 'recover' && isUnsettled(record)) return failUnsettled(observed, say);
  const { status, reason } = observed.row;
  const advice = ADVICE[reason ?? ''] ?? ADVICE[status];
  const isBroken = advice !== undefined || (status === 'failed' && reason !== 'reported');
  return isBroken ? say('fail', describeEnding(observed), advice ?? ADVICE.infrastructure_error) : undefined;
}

export function failUnsettled({ record }: ProbeResult, say: MakeCheck): AdapterCheck {
  const { detail, response } = record.endings.at(-1) ?? {};
  const answer = detail ?? `It answered "unknown". ${response?.message ?? ''}`;
  return say(
    'fail',
    `The try was cut off, and "recover" did not settle its work, which may still be running. ${answer}`,
    'Save in state_dir what finds a job, before it starts. In "recover", collect that job or end it.',
  );
}

export function describeEnding({ row: { status, reason }, why }: ProbeResult): string {
  const label = reason && reason !== 'reported' ? `${status} (${reason})` : status;
  return `It ended as ${label}${why ? `: ${why}` : '.'}`;
}

export function hasCandidate({ row }: ProbeResult): boolean {
  return row.status === 'completed';
}

function adviseOnResult({ row: { status, reason } }: ProbeResult): string {
  if (status === 'incomplete')
    return 'Write every part to output_dir; docs/adapters.md says what a candidate contains.';
  if (status === 'over_limit') return `Raise limits.${reason}, or have the system keep to the request's "limits".`;
  return 'In a study this counts against the system. If the case is too hard for it, choose another with --case.';
}

function wallTime({ row }: ProbeResult): string {
  return formatDuration(row.wall_time_ms ?? 0);
}
