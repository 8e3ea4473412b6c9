import type { AdapterContext, AdapterRequest, RecoverResponse } from '@exgen/protocol';
import { Client } from './client.ts';
import { explain, isRefusal, shouldHalt } from './errors.ts';
import { ensureExercise, findExercise, remove } from './exercise.ts';
import { Journal, type JournalEntry, type TryOutcome } from './journal.ts';
import { ArtemisParameters } from './parameters.ts';
import { generateStaged } from './staged.ts';
import { usageReport } from './status.ts';
import { infrastructureError, result, type TryContext } from './try-context.ts';
import { generateWhole, lastSeen } from './whole.ts';

/** After a timeout or a cancel, the time in which to stop the job. What is left then, `recover` finishes. */
const WIND_DOWN_MS = 10_000;
/** Deleting counts towards the try's wall time, so it is not worth a long wait. */
const CLEANUP_MS = 30_000;

/**
 * Takes a try from wherever its journal stands to its end. `generate` and `recover` differ only in that the second starts
 * nothing. `unknown` means that Artemis may have work of this try which could not be reached.
 */
export async function settle(request: AdapterRequest, context: AdapterContext): Promise<RecoverResponse> {
  try {
    return await follow(new Journal(request), request, context);
  } catch (error) {
    // The journal cannot be read or written, which is not Hyperion's failure.
    return { status: 'unknown', message: explain(error), halt: true };
  }
}

async function follow(journal: Journal, request: AdapterRequest, context: AdapterContext): Promise<RecoverResponse> {
  const { signal } = context;
  const parameters = ArtemisParameters.parse(request.parameters);
  const connect = (until: AbortSignal): Client => new Client(parameters, context, until);
  const attempt = async (until: AbortSignal, mayStart: boolean): Promise<RecoverResponse> => {
    const work = { request, parameters, journal, mayStart, client: connect(until) };
    if (!isFinal(journal.entry)) {
      const { response, exercise } = await conclude(work);
      const model = response.model ?? work.client.standInModel;
      journal.note({ result: { response: { ...response, model }, exercise } });
    }
    const remark = await cleanUp({
      ...work,
      client: connect(AbortSignal.any([until, AbortSignal.timeout(CLEANUP_MS)])),
    });
    return respond(journal.entry, (journal.entry.result as TryOutcome).response, remark);
  };
  try {
    return await attempt(signal, request.operation === 'generate').catch((error) => {
      if (!signal.aborted) throw error;
      journal.note({ stop: journal.entry.stop ?? (signal.reason?.name === 'TimeoutError' ? 'timeout' : 'cancel') });
      return attempt(AbortSignal.timeout(WIND_DOWN_MS), false);
    });
  } catch (error) {
    const remark = 'is left as it is. Resume to go on with it, or delete it in Artemis to give it up';
    return respond(journal.entry, { status: 'unknown', message: explain(error), halt: shouldHalt(error) }, remark);
  }
}

/** That no job began is looked at again, since a request may have been on its way. */
function isFinal({ result, fate }: JournalEntry): boolean {
  return result !== undefined && (result.exercise !== 'spare' || fate === 'deleted');
}

async function conclude(work: TryContext): Promise<TryOutcome> {
  const { entry } = work.journal;
  const hasPaid = (): boolean => Boolean(entry.job_id ?? entry.asked_at ?? entry.stages.solution);
  try {
    if (work.mayStart) {
      const failure = await ensureExercise(work);
      if (failure) return failure;
    } else if (!(await findExercise(work)))
      return hasPaid() ? gone(work) : result('stopped', 'No exercise was made.', 'spare');
    return await (work.parameters.mode === 'whole' ? generateWhole(work) : generateStaged(work));
  } catch (error) {
    work.client.signal.throwIfAborted();
    if (entry.exercise_id && isRefusal(error, 404) && !(await findExercise(work))) return gone(work);
    if (work.mayStart && !hasPaid() && (!entry.short_name || shouldHalt(error)))
      return infrastructureError(error, 'spare');
    throw error;
  }
}

function gone(work: TryContext): TryOutcome {
  const { job_id } = work.journal.entry;
  const { response, exercise } = result('infrastructure_error', 'Someone deleted the exercise.', 'spent');
  return { response: { ...response, ...(job_id && usageReport(lastSeen(work), job_id)) }, exercise };
}

/** Says what became of the exercise. A failure to delete it never costs the result. */
async function cleanUp(work: TryContext): Promise<string> {
  const { journal, parameters } = work;
  const { exercise_id, fate, result, statement } = journal.entry;
  if (exercise_id === undefined || fate === 'absent') return '';
  if (fate === 'deleted') return 'was deleted';
  const keep = (remark: string): string => {
    journal.note({ fate: 'kept' });
    return remark;
  };
  if (parameters.cleanup === 'keep') return keep('is kept');
  if (result?.exercise === 'unread') return keep('is kept, since it may have work that was not exported');
  if (result?.exercise === 'spare' && statement !== undefined) return keep('is kept for the next try');
  return remove(work).then(
    () => 'was deleted',
    (error) => keep(`could not be deleted: ${explain(error).replace(/\.$/, '')}`),
  );
}

function respond(entry: JournalEntry, response: RecoverResponse, remark: string): RecoverResponse {
  const { exercise_id, short_name, job_id, fate, continued } = entry;
  const account =
    short_name && remark && `The exercise ${exercise_id ? `${exercise_id} (${short_name})` : short_name} ${remark}.`;
  return {
    ...response,
    message: [response.message, account].filter(Boolean).join(' '),
    continued,
    artemis: { exercise_id, short_name, job_id, fate },
  };
}
