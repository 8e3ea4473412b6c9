import { z } from 'zod';
import { parseBody } from './body.ts';
import { unlocked } from './exercise-routes.ts';
import { ok, type RouteRequest, type RouteResponse, refuse } from './http.ts';
import { playJob } from './whole-job.ts';
import type { Route } from './world.ts';
import { type Job, PROFILES, type World } from './world.ts';

const BUILD_TOOLS = { branch: /_MAVEN$/, stack: /_GRADLE$/, released: /^$/, any: /_(MAVEN|GRADLE)$/ };

const Start = z.object({
  mode: z.enum(['GENERATE', 'ADAPT']),
  prompt: z.string().max(8000).default(''),
  effortProfile: z.enum(PROFILES).default('standard'),
  maxTokens: z.int().positive().optional(),
  maxJobDuration: z.iso.duration().optional(),
});

const at = (method: string, rest: string): RegExp =>
  new RegExp(`^${method} /api/hyperion/programming-exercises/${rest}$`);

export const WHOLE_ROUTES: Route[] = [
  { step: 'languages', pattern: at('GET', 'generation/supported-languages'), answer: () => ok(['JAVA']) },
  {
    step: 'profiles',
    pattern: at('GET', 'generation/effort-profiles'),
    answer: () => ok(PROFILES.map((name) => ({ name, label: name }))),
  },
  { step: 'start', pattern: at('POST', '(\\d+)/generate-exercise'), answer: start },
  {
    step: 'status',
    pattern: at('GET', '(\\d+)/generate-exercise/status'),
    answer: (world, call) => statusResponse(exerciseJobs(world, call).at(-1)) ?? ok(undefined, 204),
  },
  {
    step: 'run',
    pattern: at('GET', '(\\d+)/generation/runs/([\\w-]+)'),
    answer: (world, call) =>
      (world.options.variant !== 'branch' && statusResponse(namedJob(world, call))) || refuse(404),
  },
  {
    step: 'cancel',
    pattern: at('DELETE', '(\\d+)/generate-exercise/jobs/([\\w-]+)'),
    answer: (world, call) => ok((namedJob(world, call)?.cancel ?? refuse(404))()),
  },
  {
    step: 'artifacts',
    pattern: at('GET', '(\\d+)/generate-exercise/artifacts'),
    answer: (world, call) => ok(exerciseJobs(world, call).at(-1)?.unsaved ?? refuse(404)),
  },
];

/** As in Artemis, a request after a job has ended starts another. */
function start(world: World, call: RouteRequest): RouteResponse {
  const { prompt, effortProfile, maxJobDuration } = parseBody(call, Start);
  const exercise = unlocked(world, call.parts[0]);
  if (!BUILD_TOOLS[world.options.variant ?? 'any'].test(exercise.projectType))
    refuse(400, 'unsupportedGenerationLanguage');
  if (!(Date.parse(exercise.releaseDate ?? '') > Date.now())) refuse(400, 'exerciseAlreadyReleased');
  if (!prompt.trim() && !exercise.problemStatement) refuse(400, 'generationBriefRequired');
  if (maxJobDuration && !/[1-9]/.test(maxJobDuration)) refuse(400, 'invalidMaxJobDuration');
  return ok({ jobId: playJob(world, exercise, prompt, effortProfile).id }, 202);
}

function exerciseJobs(world: World, { parts }: RouteRequest): Job[] {
  const { id } = world.exercise(parts[0]);
  return world.jobs.filter(({ exerciseId, kind }) => exerciseId === id && kind === 'whole');
}

function namedJob(world: World, call: RouteRequest): Job | undefined {
  return exerciseJobs(world, call).find(({ id }) => id === call.parts[1]);
}

function statusResponse(job: Job | undefined): RouteResponse | undefined {
  return job?.status && ok({ ...job.status, running: job.running });
}
