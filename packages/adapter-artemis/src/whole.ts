import { durationMs, ExgenError, formatDuration } from '@exgen/protocol';
import { z } from 'zod';
import { isRefusal, isTransient, Misconfigured, startedNothing } from './errors.ts';
import { exportBundle } from './export.ts';
import type { TryOutcome } from './journal.ts';
import { judgeJob, NO_EVIDENCE } from './outcome.ts';
import { finalEvent, isFinished, JobStatus, jobDuration, usageReport } from './status.ts';
import { exercisePath, infrastructureError, result, type TryContext } from './try-context.ts';

/** Every build keeps the status of a finished job at least this long. */
const STATUS_KEPT_MS = 15 * 60_000;

/** Whole-exercise generation: one job writes, verifies and saves everything. */
export async function generateWhole(work: TryContext): Promise<TryOutcome> {
  const { entry } = work.journal;
  const unstarted = entry.job_id ? undefined : await start(work);
  if (unstarted) return unstarted;
  const jobId = entry.job_id as string;
  const status = await watch(work, jobId);
  const { response, exercise } = await collect(work, status);
  return { response: { ...response, ...usageReport(status, jobId) }, exercise };
}

/** Starts the job, or adopts the one that an unanswered request began. A result says why there is none. */
async function start(work: TryContext): Promise<TryOutcome | undefined> {
  const { client, journal, parameters, request } = work;
  const { effort_profile, max_tokens, max_job_duration } = parameters;
  const body = {
    mode: 'GENERATE',
    prompt: request.case.brief,
    effortProfile: effort_profile,
    maxTokens: max_tokens,
    maxJobDuration: max_job_duration && `PT${durationMs(max_job_duration) / 1000}S`,
  };
  let refusal: unknown;
  const once = async (): Promise<TryOutcome | undefined> => {
    // Always first: once a job has ended, nothing keeps a second request from starting another.
    const status = await readStatus(work, 'generate-exercise/status');
    if (status) return adopt(work, status);
    const { asked_at } = journal.entry;
    if (asked_at && Date.now() - asked_at > STATUS_KEPT_MS)
      return result('infrastructure_error', NO_EVIDENCE, 'unread');
    if (!work.mayStart) return result('stopped', 'No job was started.', 'spare');
    journal.note({ asked_at: asked_at ?? Date.now() });
    try {
      const reply = await client.send('POST', `${exercisePath(work, 'hyperion')}/generate-exercise`, body);
      journal.note({ job_id: reply.json(z.object({ jobId: z.string() })).jobId });
      return undefined;
    } catch (error) {
      if (startedNothing(error)) {
        refusal = error;
        journal.note({ asked_at });
      }
      throw error;
    }
  };
  return client
    .withRetries(once, (error) => isTransient(error) || isRefusal(error, 409))
    .catch((error) =>
      error === refusal && !journal.entry.asked_at ? infrastructureError(error, 'spare') : Promise.reject(error),
    );
}

function adopt({ journal }: TryContext, { jobId, ownedByCaller, mode, events }: JobStatus): TryOutcome | undefined {
  if (events.length === 0 && !jobId) return result('infrastructure_error', NO_EVIDENCE, 'unread');
  if (!jobId || !ownedByCaller || mode !== 'GENERATE')
    return result('infrastructure_error', 'Someone else started a job on the exercise.', 'unread');
  journal.note({ job_id: jobId, continued: journal.entry.asked_at ? undefined : true });
  return undefined;
}

/** Polls until the job is at rest, and cancels it if the try is stopped.  */
async function watch(work: TryContext, jobId: string): Promise<JobStatus | undefined> {
  const { client, journal, parameters, request } = work;
  const deadline = journal.entry.started_at + (request.limits.wall_time_ms ?? Infinity);
  let endedAt = Infinity;
  for (;;) {
    const status = await readJob(work, jobId);
    if (!status || (!status.running && !finalEvent(status))) return lastSeen(work);
    if (status.ownedByCaller === false)
      throw new Misconfigured(`The job ${jobId} was started by another account. Log in as that one.`);
    if (finalEvent(status)) {
      endedAt = Math.min(endedAt, Date.now());
      if (isFinished(status) || Date.now() - endedAt > durationMs(parameters.patience)) return status;
    } else {
      // A crash of the runner buys a job no extra time.
      if (request.operation === 'recover' && Date.now() > deadline && !journal.entry.stop)
        journal.note({ stop: 'timeout' });
      if (journal.entry.stop) await cancel(work, jobId);
    }
    await client.pause(journal.entry.stop && Math.min(500, durationMs(parameters.poll_interval)));
  }
}

/** The job's status as it was last read. It outlasts the one in Artemis, which expires within hours. */
export function lastSeen({ journal }: TryContext): JobStatus | undefined {
  return JobStatus.safeParse(journal.readEvidence('status')).data;
}

async function cancel(work: TryContext, jobId: string): Promise<void> {
  const path = `${exercisePath(work, 'hyperion')}/generate-exercise/jobs/${encodeURIComponent(jobId)}`;
  // A job that is saving answers 404, and may still end well. After a transient error, the next poll asks again.
  await work.client.send('DELETE', path).catch((error) => {
    if (!isRefusal(error, 404) && !isTransient(error)) throw error;
  });
}

async function readJob(work: TryContext, jobId: string): Promise<JobStatus | undefined> {
  const latest = await readStatus(work, 'generate-exercise/status');
  if (!latest || latest.jobId === jobId) return latest;
  // A later job has taken its place, and only some builds can be asked for an earlier one.
  const named = await readStatus(work, `generation/runs/${encodeURIComponent(jobId)}`).catch((error) =>
    isRefusal(error, 404) ? undefined : Promise.reject(error),
  );
  return named?.jobId === jobId ? named : undefined;
}

function readStatus(work: TryContext, route: string): Promise<JobStatus | undefined> {
  const { client, journal } = work;
  return client.withRetries(async () => {
    const reply = await client.send('GET', `${exercisePath(work, 'hyperion')}/${route}`);
    if (reply.status === 204) return undefined;
    const status = reply.json(JobStatus);
    const isOurs = status.jobId === journal.entry.job_id && (status.running || finalEvent(status));
    journal.keepEvidence(isOurs ? 'status' : 'other-status', reply.bytes);
    return status;
  });
}

async function collect(work: TryContext, status: JobStatus | undefined): Promise<TryOutcome> {
  const { journal, parameters, request } = work;
  const judged = judgeJob(status, journal.entry.stop);
  const end = status && finalEvent(status);
  if (!end) return judged;
  const [asked, ran] = [parameters.effort_profile, status.effortProfile];
  if (asked && ran && asked.toLowerCase() !== ran.toLowerCase())
    return infrastructureError(
      new Misconfigured(`The job ran with the effort profile ${ran}, not ${asked}.`),
      'unread',
    );
  if (judged.response.status !== 'completed') {
    if (status.artifactsRetained) await keepUnsaved(work);
    return judged;
  }
  try {
    await exportBundle(work, { version: end.savedExerciseVersionId, commits: end.savedRepositoryCommits });
  } catch (error) {
    if (error instanceof ExgenError) return infrastructureError(error, 'unread');
    throw error;
  }
  const limit = request.limits.wall_time_ms ?? Infinity;
  if (!(jobDuration(status) > limit)) return judged;
  return result('failed', `The job took longer than the time limit of ${formatDuration(limit)}.`, 'spent');
}

/** What a job did not save is evidence, and never a candidate: an instructor would not have received it. */
async function keepUnsaved(work: TryContext): Promise<void> {
  const { client, journal } = work;
  await client.send('GET', `${exercisePath(work, 'hyperion')}/generate-exercise/artifacts`).then(
    (reply) => journal.keepEvidence('unsaved', reply.bytes),
    () => client.signal.throwIfAborted(),
  );
}
