import { randomBytes } from 'node:crypto';
import { ARTEMIS_DEFAULTS } from '@exgen/exercise';
import { z } from 'zod';
import type { Client } from './client.ts';
import { isRefusal, isTransient, Refusal } from './errors.ts';
import { fetchRepository } from './export.ts';
import { Repository, type TryOutcome } from './journal.ts';
import { exercisePath, infrastructureError, result, type TryContext } from './try-context.ts';

const TEN_YEARS_MS = 3650 * 24 * 3600 * 1000;
const TAKEN = ['shortnameAlreadyExists', 'titleAlreadyExists', 'vcsProjectExists'];

const Exercise = z.object({ id: z.number(), shortName: z.string().nullish() });

export function listExercises(client: Client, course: number): Promise<z.infer<typeof Exercise>[]> {
  return client.get(`programming/courses/${course}/programming-exercises`, z.array(Exercise));
}

/** Finds the try's exercise by its short name: its title changes, and an id could be another's on a reset server. */
export async function findExercise({ client, parameters, journal }: TryContext): Promise<boolean> {
  const { short_name } = journal.entry;
  const found =
    short_name && (await listExercises(client, parameters.course_id)).find((e) => e.shortName === short_name);
  if (found) journal.note({ exercise_id: found.id, fate: undefined });
  else if (short_name) journal.note({ fate: 'absent' });
  return Boolean(found);
}

/** Gives the try a blank exercise, or the one that the last try left for it. A result says why it could not. */
export async function ensureExercise(work: TryContext): Promise<TryOutcome | undefined> {
  const { client, journal } = work;
  await client.logIn();
  return client.withRetries(async () => {
    // Artemis refuses a second exercise of this name, so asking again is safe.
    if (await findExercise(work)) return checkRepositories(work);
    const short_name = journal.entry.short_name ?? `exgen${randomBytes(10).toString('hex')}`;
    const blank = { exercise_id: undefined, statement: undefined, stages: {}, continued: undefined, fate: undefined };
    journal.note({ short_name, ...blank });
    try {
      const path = 'programming/programming-exercises/setup?emptyRepositories=true';
      journal.note({
        exercise_id: (await client.send('POST', path, exerciseSettings(work, short_name))).json(Exercise).id,
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal) || (isTransient(error) && error.status !== 500)) throw error;
      const isTaken = TAKEN.includes(error.key ?? '');
      if ((await findExercise(work)) && isTaken) return checkRepositories(work);
      return isTaken ? result('infrastructure_error', error.message, 'spent') : infrastructureError(error, 'spent');
    }
  });
}

/** Nobody saw its setup end, and what fails in half an exercise must not count against Hyperion. */
async function checkRepositories(work: TryContext): Promise<TryOutcome | undefined> {
  try {
    for (const name of Repository.options) await fetchRepository(work, name);
    return undefined;
  } catch (error) {
    if (!isRefusal(error, 404, 500)) throw error;
    return result('infrastructure_error', `The setup of the exercise broke off. ${error.message}`, 'spent');
  }
}

/** Deletes the exercise if it still has the short name that exgen gave it. */
export async function remove(work: TryContext): Promise<void> {
  const { client, journal } = work;
  const isRetryable = (error: unknown): boolean => isTransient(error) || isRefusal(error, 404, 409);
  await client.withRetries(async () => {
    if (await findExercise(work)) await client.send('DELETE', `${exercisePath(work)}?deleteBaseReposBuildPlans=true`);
  }, isRetryable);
  journal.note({ fate: 'deleted' });
}

function exerciseSettings({ request, parameters }: TryContext, shortName: string): object {
  const words = request.case.title?.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? ['Exercise'];
  return {
    type: 'programming',
    packageName: parameters.package_name,
    maxPoints: 100,
    ...ARTEMIS_DEFAULTS,
    // Hyperion refuses a released exercise, and no student is to see one that is kept.
    releaseDate: new Date(Date.now() + TEN_YEARS_MS).toISOString(),
    ...parameters.extra_settings,
    course: { id: parameters.course_id },
    title: `${words.join(' ').slice(0, 100)} ${shortName}`,
    shortName,
    programmingLanguage: 'JAVA',
    projectType: parameters.project_type,
    problemStatement: '',
  };
}
