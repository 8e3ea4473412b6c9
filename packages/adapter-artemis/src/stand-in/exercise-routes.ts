import { randomUUID } from 'node:crypto';
import { encodeText, writeZip } from '@exgen/files';
import { z } from 'zod';
import type { Repository } from '../journal.ts';
import { parseBody } from './body.ts';
import { ok, refuse } from './http.ts';
import { setUp } from './setup.ts';
import type { Route } from './world.ts';
import { ACCOUNT, COURSE_ID, type Exercise, type World } from './world.ts';

const at = (method: string, rest: string): RegExp =>
  new RegExp(`^${method} /api/programming/programming-exercises/(\\d+)${rest}$`);

/** What every Artemis has: logins, and exercises to make, read and delete. */
export const EXERCISE_ROUTES: Route[] = [
  {
    step: 'login',
    pattern: /^POST \/api\/core\/public\/authenticate$/,
    answer(world, call) {
      const { username, password } = parseBody(call, z.object({ username: z.string(), password: z.string() }));
      if (username !== ACCOUNT.username || password !== ACCOUNT.password) refuse(401);
      const token = randomUUID();
      world.tokens.add(token);
      return { ...ok({ access_token: token }), headers: { 'set-cookie': `jwt=${token}; HttpOnly` } };
    },
  },
  {
    step: 'list',
    pattern: /^GET \/api\/programming\/courses\/(\d+)\/programming-exercises$/,
    answer: (world, { parts }) =>
      Number(parts[0]) === COURSE_ID ? ok([...world.exercises.values()].map(show)) : refuse(404),
  },
  { step: 'setup', pattern: /^POST \/api\/programming\/programming-exercises\/setup$/, answer: setUp },
  { step: 'exercise', pattern: at('GET', ''), answer: (world, { parts }) => ok(show(world.exercise(parts[0]))) },
  {
    step: 'statement',
    pattern: at('PATCH', '/problem-statement'),
    answer: (world, { parts, text }) => ok(show(Object.assign(unlocked(world, parts[0]), { problemStatement: text }))),
  },
  {
    step: 'version',
    pattern: /^GET \/api\/exercise\/exercises\/(\d+)\/versions\/(\d+)$/,
    answer: (world, { parts }) => ok(world.exercise(parts[0]).versions.get(Number(parts[1])) ?? refuse(404)),
  },
  {
    step: 'test-cases',
    pattern: at('GET', '/test-cases'),
    answer: (world, { parts }) =>
      ok(
        world.exercise(parts[0]).testCases.map((test) => ({ ...test, weight: 1, visibility: 'ALWAYS', active: true })),
      ),
  },
  {
    step: 'export',
    pattern: at('GET', '/export-instructor-repository/(TEMPLATE|SOLUTION|TESTS)'),
    async answer(world, { parts: [id, type = ''] }) {
      const { files, head } = world.exercise(id).repositories[type.toLowerCase() as Repository] ?? refuse(404);
      // Git keeps a branch in either of two places.
      const branch =
        type === 'TESTS'
          ? { '.git/packed-refs': `# pack-refs with: peeled\n${head} refs/heads/main\n` }
          : { '.git/refs/heads/main': `${head}\n` };
      const git = Object.entries({ '.git/HEAD': 'ref: refs/heads/main\n', ...branch });
      const zip = await writeZip(new Map([...files, ...git.map(([path, text]) => [path, encodeText(text)] as const)]));
      return { ...ok(zip), headers: { 'content-type': 'application/octet-stream', filename: `${type}.zip` } };
    },
  },
  {
    step: 'delete',
    pattern: at('DELETE', ''),
    answer(world, { parts }) {
      world.exercises.delete(unlocked(world, parts[0]).id);
      world.options.log?.(`Deleted the exercise ${parts[0]}.`);
      return ok();
    },
  },
];

export function unlocked(world: World, id: string | undefined): Exercise {
  const exercise = world.exercise(id);
  return world.runningJob(exercise)?.kind === 'whole' ? refuse(409, 'exerciseGenerationRunning') : exercise;
}

function show({ repositories, versions, testCases, problemStatement, ...settings }: Exercise): object {
  const named = testCases.reduce(
    (text, t) => text.replaceAll(`<testid>${t.id}</testid>`, t.testName),
    problemStatement,
  );
  return { type: 'programming', programmingLanguage: 'JAVA', ...settings, problemStatement: named || undefined };
}
