import { isUnsettled } from '@exgen/analysis';
import { GRACE_MS } from '@exgen/process';
import { formatDuration } from '@exgen/protocol';
import { type AdapterCheck, checkMaker, type MakeCheck } from './check.ts';
import type { ProbeResult, TestTarget } from './probe.ts';
import { describeEnding, failUnsettled, hasCandidate, judgeBroken } from './replies.ts';
import { lostFigures } from './usage.ts';

/** A runner can die between recording a try and starting its adapter. */
export function judgeIdleRecovery({ record, log }: ProbeResult): AdapterCheck {
  const say = checkMaker('idle-recovery', log);
  const { fault, detail, response } = record.endings.at(-1) ?? {};
  const advice = 'Read "operation". For "recover", start nothing, and answer "stopped" if there is no work to find.';
  const asked = 'Asked to recover a try that never began, it';
  if (fault || !response) return say('fail', `${asked} gave no answer. ${detail ?? ''}`, advice);
  if (response.status === 'stopped') return say('pass', `${asked} answered "stopped".`);
  const effect =
    response.status === 'completed'
      ? 'So it starts new work, which may be paid for twice.'
      : response.status === 'unknown'
        ? 'The attempt would never get a new try.'
        : 'The attempt would pay for a crash of the runner.';
  return say('fail', `${asked} answered "${response.status}". ${effect} ${response.message ?? ''}`, advice);
}

/** `reply` is a try that ran to its end. */
export function judgeDeadline(
  cut: ProbeResult,
  limitMs: number,
  reply: ProbeResult,
  { system }: TestTarget,
): AdapterCheck {
  const say = checkMaker('deadline', cut.log);
  const limit = `a wall time of ${formatDuration(limitMs)}`;
  const [{ fault, wall_time_ms } = { fault: null, wall_time_ms: 0 }] = cut.record.endings;
  if (fault !== 'timed-out') {
    if (cut.row.status !== 'infrastructure_error') return judgeUncut(cut, limit, say);
    const advice = 'If time ran out, answer "failed" or wait to be stopped. An infrastructure error earns another try.';
    return say('warn', `Under ${limit}: ${describeEnding(cut)}`, advice);
  }

  const broken = judgeBroken(cut, say);
  if (broken) return broken;
  const overrun = (wall_time_ms ?? 0) - limitMs;
  if (!system.supports.includes('recover') && overrun >= GRACE_MS) {
    const message = `It was told to stop at ${limit}, and ran for ${formatDuration(overrun)} more. Work that it started elsewhere may go on.`;
    return say('warn', message, 'On SIGTERM, cancel that work and exit. Or support "recover".');
  }
  const loss = describeLoss(cut, reply);
  if (loss) {
    const advice = system.command
      ? 'On SIGTERM, print a response with the usage so far, or give it in the answer to "recover".'
      : 'Choose a wall time that it seldom reaches.';
    return say('warn', `It stopped at ${limit}. ${loss}`, advice);
  }
  return say(
    'pass',
    `It stopped at ${limit}${cut.row.usage.total_tokens === null ? '' : ', and reported what it had used'}.`,
  );
}

export function judgeRecovery(
  cut: ProbeResult,
  afterMs: number,
  reply: ProbeResult,
  { system }: TestTarget,
): AdapterCheck {
  const say = checkMaker('recovery', cut.log);
  // A built-in runs inside exgen, and so cannot be killed.
  const crash = `a ${system.command ? 'crash' : 'cancel'} ${formatDuration(afterMs)} into the try`;
  if (cut.record.endings[0]?.fault !== 'cancelled') return judgeUncut(cut, crash, say);
  if (isUnsettled(cut.record)) return failUnsettled(cut, say);
  if (cut.record.endings.at(-1)?.response?.status === 'stopped')
    return say('pass', `After ${crash}, "recover" said that nothing is running. The attempt would get a new try.`);
  if (!hasCandidate(cut)) {
    const advice =
      'Write finished work to output_dir. If the crash ended the work, answer "stopped": the system is not at fault.';
    return say('warn', `After ${crash}, "recover" gave no whole candidate. ${describeEnding(cut)}`, advice);
  }
  const collected = `After ${crash}, "recover" collected the candidate.`;
  const loss = describeLoss(cut, reply);
  return loss
    ? say('warn', `${collected} ${loss}`, 'Answer "recover" with "usage", as you do "generate".')
    : say('pass', collected);
}

function judgeUncut(observed: ProbeResult, cut: string, say: MakeCheck): AdapterCheck {
  const ending = hasCandidate(observed) ? '' : describeEnding(observed);
  return judgeBroken(observed, say) ?? say('skip', `It was done too soon to meet ${cut}. ${ending}`);
}

function describeLoss(cut: ProbeResult, reply: ProbeResult): string | undefined {
  const lost = lostFigures(cut, reply).join(', ');
  return lost ? `It did not report its ${lost}, so a study's totals would be only lower bounds.` : undefined;
}
