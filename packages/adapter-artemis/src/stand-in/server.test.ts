import { expect, onTestFinished, test } from 'vitest';
import { startStandIn } from './server.ts';

const EXERCISE = {
  ...{ type: 'programming', course: { id: 1 }, title: 'One', shortName: 'one', programmingLanguage: 'JAVA' },
  ...{ projectType: 'PLAIN_MAVEN', packageName: 'a.b', allowOnlineEditor: true, buildConfig: {} },
  releaseDate: '2999-01-01T00:00:00Z',
};
const SETUP = 'programming/programming-exercises/setup';

async function connect() {
  const { url, stop } = await startStandIn({ jobMs: 600_000 });
  onTestFinished(stop);
  const headers = {};
  const send = async (method, path, body, more) => {
    const init = { method, headers: { ...headers, ...more }, body: JSON.stringify(body) };
    const response = await fetch(`${url}/api/${path}`, init);
    const json = JSON.parse((await response.text()) || '{}');
    return { ...json, answer: [response.status, json.errorKey ?? json.fieldErrors?.[0].field].join(' ').trim() };
  };
  expect((await send('POST', SETUP, EXERCISE)).answer).toBe('401');
  const login = await send('POST', 'core/public/authenticate', { username: 'rehearsal', password: 'rehearsal' });
  headers.authorization = `Bearer ${login.access_token}`;
  expect((await send('POST', SETUP, EXERCISE, { cookie: `jwt=${login.access_token}` })).answer).toBe('400');
  return send;
}

test('it refuses the exercises that Artemis refuses', async () => {
  const send = await connect();
  expect((await send('POST', SETUP, EXERCISE)).answer).toBe('201');
  for (const [change, key] of [
    [{ id: 1 }, 'idexists'],
    [{ title: 'Two: more' }, 'titleInvalid'],
    [{ title: 'One' }, 'titleAlreadyExists'],
    [{ shortName: '2two' }, 'shortnameInvalid'],
    [{ shortName: 't'.repeat(37) }, 'programmingExerciseShortnameTooLong'],
    [{ shortName: 'one' }, 'shortnameAlreadyExists'],
    [{ shortName: 'ONE' }, 'vcsProjectExists'],
    [{ packageName: 'a.enum' }, 'packagenameInvalid'],
    [{ projectType: undefined }, 'projectTypeNotSet'],
    [{ allowOnlineEditor: false }, 'noParticipationModeAllowed'],
    [{ buildConfig: undefined }, 'buildConfigMissing'],
  ]) {
    const body = { ...EXERCISE, title: 'Two', shortName: 'two', ...change };
    expect((await send('POST', SETUP, body)).answer).toBe(`400 ${key}`);
  }
});

test('it refuses the jobs that Artemis refuses, and a job holds its exercise', async () => {
  const send = await connect();
  const { id } = await send('POST', SETUP, EXERCISE);
  const released = await send('POST', SETUP, { ...EXERCISE, title: 'Two', shortName: 'two', releaseDate: undefined });
  const start = async (more, at = id) => {
    const body = { mode: 'GENERATE', prompt: 'A brief', ...more };
    return (await send('POST', `hyperion/programming-exercises/${at}/generate-exercise`, body)).answer;
  };
  expect(await start({}, released.id)).toBe('400 exerciseAlreadyReleased');
  expect(await start({ prompt: 'x'.repeat(8001) })).toBe('400 prompt');
  expect(await start({ prompt: ' ' })).toBe('400 generationBriefRequired');
  expect(await start({ effortProfile: 'heroic' })).toBe('400 effortProfile');
  expect(await start({ maxJobDuration: 'PT0S' })).toBe('400 invalidMaxJobDuration');
  expect([await start(), await start()]).toEqual(['202', '409 exerciseGenerationRunning']);
  expect((await send('DELETE', `programming/programming-exercises/${id}`)).answer).toBe(
    '409 exerciseGenerationRunning',
  );
});
