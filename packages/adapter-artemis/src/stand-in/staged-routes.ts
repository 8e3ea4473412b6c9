import { z } from 'zod';
import type { Repository } from '../journal.ts';
import { author } from './author.ts';
import { parseBody } from './body.ts';
import { ENDINGS } from './endings.ts';
import { ok, type RouteRequest, type RouteResponse, refuse, refuseFields } from './http.ts';
import type { Route } from './world.ts';
import { COURSE_ID, type World } from './world.ts';

const Generate = z.object({
  repositoryType: z.enum(['SOLUTION', 'TEMPLATE', 'TESTS']).optional(),
  checkOnly: z.boolean().optional(),
});

export const STAGED_ROUTES: Route[] = [
  {
    step: 'draft',
    pattern: /^POST \/api\/hyperion\/courses\/(\d+)\/problem-statements\/generate$/,
    answer(world, call) {
      if (Number(call.parts[0]) !== COURSE_ID) refuse(404);
      const { userPrompt } = parseBody(call, z.object({ userPrompt: z.string().regex(/\S/).max(1000) }));
      const statement = `${author(userPrompt, 'staged', '').statement}\nDraft ${world.drafts.size + 1}.\n`;
      world.drafts.set(statement, userPrompt);
      return ok({ draftProblemStatement: statement });
    },
  },
  { step: 'code', pattern: /^POST \/api\/hyperion\/programming-exercises\/(\d+)\/generate-code$/, answer: generate },
  {
    step: 'active-job',
    pattern: /^GET \/api\/hyperion\/programming-exercises\/(\d+)\/code-generation\/active-job$/,
    // `released` stands for the older releases, which lack this route.
    answer: (world, call) => (world.options.variant === 'released' ? refuse(404) : activeJob(world, call)),
  },
];

function generate(world: World, call: RouteRequest): RouteResponse {
  const { repositoryType, checkOnly } = parseBody(call, Generate);
  if (checkOnly) return activeJob(world, call);
  const exercise = world.exercise(call.parts[0]);
  if (!repositoryType) refuseFields('repositoryType');
  if (world.runningJob(exercise)) refuse(409, 'codeGenerationRunning');
  const name = repositoryType.toLowerCase() as Repository;
  const brief = world.drafts.get(exercise.problemStatement) ?? exercise.problemStatement;
  const commits = ENDINGS[world.options.endingOf?.(brief) ?? 'SUCCESS']?.saves === 'all';
  const job = world.startJob(exercise, name);
  world.later(() => {
    const written = author(brief, 'staged', exercise.packageName);
    if (commits) world.commit(exercise, name, written.repositories[name]);
    if (commits && name === 'tests') world.learnTests(exercise, written);
    job.running = false;
  });
  return ok({ jobId: job.id, repositoryType });
}

function activeJob(world: World, { parts }: RouteRequest): RouteResponse {
  const job = world.runningJob(world.exercise(parts[0]));
  return job ? ok({ jobId: job.id, repositoryType: job.kind.toUpperCase() }) : ok(undefined, 204);
}
