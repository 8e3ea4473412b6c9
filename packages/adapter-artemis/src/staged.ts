import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import type { HttpReply } from './client.ts';
import { isRefusal, isTransient, shouldHalt, startedNothing } from './errors.ts';
import { exportBundle, fetchRepository } from './export.ts';
import { Repository, type TryOutcome } from './journal.ts';
import { exercisePath, infrastructureError, result, type TryContext } from './try-context.ts';

const Draft = z.object({ draftProblemStatement: z.string().nullish(), error: z.string().nullish() });
const Job = z.object({ jobId: z.string().nullish() });

/** The flow of released Artemis: a statement, then a job for each repository. Only their commits tell how they went. */
export async function generateStaged(work: TryContext): Promise<TryOutcome> {
  try {
    let ended = await draft(work);
    for (const name of Repository.options) ended ??= await generateRepository(work, name);
    if (ended) return ended;
    await exportBundle(work);
    return result('completed', 'Each of the three jobs made a commit.', 'spent');
  } catch (error) {
    if (error instanceof ExgenError) return infrastructureError(error, 'unread');
    throw error;
  }
}

async function draft(work: TryContext): Promise<TryOutcome | undefined> {
  const { client, journal, parameters, request } = work;
  if (journal.entry.stages.solution) return undefined;
  if (!work.mayStart) return stopped(work, 'the first job');
  if (journal.entry.statement === undefined) {
    const path = `hyperion/courses/${parameters.course_id}/problem-statements/generate`;
    let answer: z.infer<typeof Draft>;
    try {
      const reply = await startPaidWork(work, path, { userPrompt: request.case.brief });
      journal.keepEvidence('draft', reply.bytes);
      answer = reply.json(Draft);
    } catch (error) {
      client.signal.throwIfAborted();
      return infrastructureError(error, 'spare');
    }
    if (!answer.draftProblemStatement?.trim())
      return result('failed', `No statement was drafted. ${answer.error?.slice(0, 500) ?? ''}`.trim(), 'spent');
    journal.note({ statement: answer.draftProblemStatement });
  }
  await client.withRetries(() =>
    client.send('PATCH', `${exercisePath(work)}/problem-statement`, journal.entry.statement),
  );
  return undefined;
}

async function generateRepository(work: TryContext, name: Repository): Promise<TryOutcome | undefined> {
  const { client, journal } = work;
  const stage = (): { before: string; job_id?: string } | undefined => journal.entry.stages[name];
  const note = (facts: ReturnType<typeof stage>): void =>
    journal.note({ stages: { ...journal.entry.stages, [name]: facts } });
  const finish = async (before: string): Promise<boolean> => {
    for (let job = await activeJob(work); job; job = await activeJob(work)) {
      if (!stage()?.job_id && job.jobId) note({ before, job_id: job.jobId });
      await client.pause();
    }
    return (await fetchRepository(work, name)).head !== before;
  };
  const nothing = result('failed', `The job for the ${name} repository committed nothing.`, 'spent');

  const earlier = stage();
  if (earlier && (await finish(earlier.before))) return undefined;
  if (stage()?.job_id) return nothing;
  if (!work.mayStart) return stopped(work, `the job for the ${name} repository`);
  const before = earlier?.before ?? (await fetchRepository(work, name)).head;
  note({ before });
  let unanswered: unknown;
  try {
    const body = { repositoryType: name.toUpperCase(), initialAutoGeneration: true };
    const reply = await startPaidWork(work, `${exercisePath(work, 'hyperion')}/generate-code`, body);
    note({ before, job_id: reply.json(Job).jobId ?? undefined });
  } catch (error) {
    client.signal.throwIfAborted();
    if (shouldHalt(error)) return infrastructureError(error, 'spare');
    unanswered = error;
  }
  if (await finish(before)) return undefined;
  // Without an answer, a job that committed nothing looks like one that never began. Only a new try may ask again.
  return unanswered && !stage()?.job_id ? infrastructureError(unanswered, 'spare') : nothing;
}

/** Asks again only after a refusal that is known to have started nothing. */
function startPaidWork({ client }: TryContext, path: string, body: object): Promise<HttpReply> {
  return client.withRetries(
    () => client.send('POST', path, body),
    (error) => startedNothing(error) && isTransient(error),
  );
}

function activeJob(work: TryContext): Promise<z.infer<typeof Job> | undefined> {
  const { client } = work;
  const path = exercisePath(work, 'hyperion');
  return client.withRetries(async () => {
    // The route is new in Artemis 10.1.
    const reply = await client
      .send('GET', `${path}/code-generation/active-job`)
      .catch((error) =>
        isRefusal(error, 404)
          ? client.send('POST', `${path}/generate-code`, { checkOnly: true })
          : Promise.reject(error),
      );
    const job = reply.bytes.length > 0 ? reply.json(Job) : undefined;
    return job?.jobId ? job : undefined;
  });
}

function stopped({ journal }: TryContext, next: string): TryOutcome {
  if (journal.entry.stop === 'timeout') return result('failed', `The time was up before ${next}.`, 'spent');
  return result('stopped', `It was cut off before ${next}.`, 'spare');
}
