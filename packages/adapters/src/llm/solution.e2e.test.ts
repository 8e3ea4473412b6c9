import { join } from 'node:path';
import { makeStudy } from '@exgen/testing/cli';
import { read, readAll, scratch, write } from '@exgen/testing/files';
import { apiError, completion, modelServer, silence } from '@exgen/testing/model-server';
import { expect, test } from 'vitest';

const KEY = 'sk-test-0123456789abcdef';

function study(server, parameters = {}, settings = {}) {
  const system = { adapter: 'llm', parameters: { ...server.parameters, ...parameters } };
  return makeStudy({ m: system }, { task: 'solution', ...settings });
}

function candidates(folder) {
  return Object.entries(readAll(join(folder, 'attempts'))).flatMap(([path, text]) =>
    path.includes('/candidate/') ? [[path.split('/').at(-1), text]] : [],
  );
}

test('a reply is saved raw, and the model sees the public fields alone', async () => {
  const reply = '<think>hm</think>\r\n```py\nprint(1)\n```  ';
  const server = modelServer([reply]);
  const cases = [
    { id: 'a', brief: 'Add {{title}}.', language: 'python', starter: 'def add(a, b):\n', hidden: 'SECRET-TESTS' },
    { id: 'b', brief: 'Sort.', system_prompt: 'Of the case.' },
  ];
  const { exgen, run, json } = study(server, { system_prompt: 'Of the config.' }, { cases });
  expect((await exgen('run benchmark.yaml')).code).toBe(0);
  const ending = 'End your reply with the whole program in one fenced code block.';
  expect(server.requests.map(({ body }) => body.messages.map(({ content }) => content)).sort()).toEqual([
    ['Of the case.', `Sort.\n\nSolve the problem. ${ending}`],
    [
      'Of the config.',
      `Add {{title}}.\n\nStart from this code, and keep its names and signatures:\n\n\`\`\`python\ndef add(a, b):\n\`\`\`\n\nSolve the problem in python. ${ending}`,
    ],
  ]);
  expect(candidates(run)).toEqual([
    ['response.md', reply],
    ['response.md', reply],
  ]);
  expect((await json('export s'))[0]).toMatchObject({
    model: 'scripted-1',
    usage: { model_calls: 1, input_tokens: 10, output_tokens: 5, total_tokens: 15, cost: null },
    cached: false,
    truncated: false,
  });
});

test('a reply that the token limit cut off is named as truncated', async () => {
  const server = modelServer([completion('```python\nprint(', { finish_reason: 'length' })]);
  const cases = [{ id: 'a', brief: 'Print 1.', input_output: { inputs: [''], outputs: ['1'] } }];
  const { exgen, run, json } = study(server, { max_tokens: 5 }, { cases, evaluators: undefined });
  await exgen('run benchmark.yaml');
  await exgen('evaluate s');
  expect(candidates(run)).toEqual([
    ['finish_reason', 'length'],
    ['response.md', '```python\nprint('],
  ]);
  expect(await json('export s')).toMatchObject([{ outcome: 'rejected', reason: 'truncated', truncated: true }]);
  expect((await exgen('report s')).stdout).toContain('In 1 of 1 attempt, m was cut off by a token limit.');
});

test('when the API fails, nothing is graded and nothing is cached', async () => {
  const env = { EXGEN_CACHE: scratch() };
  const server = modelServer([apiError(500, 'Down', { headers: { 'retry-after': '0' } })]);
  const { exgen, outcomes, json, run } = study(server, { cache: true, max_retries: 2 }, { retries: 0 });
  await exgen('run benchmark.yaml', env);
  expect(await outcomes()).toEqual({ 'a.m.1': 'infrastructure_error reported' });
  expect((await json('export s'))[0]).toMatchObject({ score: null, candidate_digest: null });
  expect(server.requests).toHaveLength(3);
  expect(readAll(env.EXGEN_CACHE)).toEqual({});
  expect(read(run, 'attempts/a.m.1/try-1/generate.log').match(/answered 500: Down.{1,3}Sent again/g)).toHaveLength(2);
});

test('five repetitions are five calls, and cached replies are marked up to the release', async () => {
  const env = { EXGEN_CACHE: scratch() };
  const server = modelServer((_, index) => `Reply ${index}`);
  const { exgen, json, folder } = study(server, { cache: true, send_seed: false }, { repetitions: 5 });
  await exgen('run benchmark.yaml', env);
  await exgen('run benchmark.yaml --id again', env);
  expect(server.requests).toHaveLength(5);
  const [first, again] = await Promise.all([json('export s'), json('export again')]);
  expect(new Set(first.map((row) => row.candidate_digest)).size).toBe(5);
  expect(again.map((row) => [row.candidate_digest, row.cached])).toEqual(
    first.map((row) => [row.candidate_digest, true]),
  );
  expect(first.map((row) => row.cached)).toEqual([false, false, false, false, false]);
  await exgen('evaluate again');
  expect((await exgen('release create again --out out')).stderr).toContain(
    'In 5 of 5 attempts, m answered from a cache',
  );
  expect(JSON.parse(read(folder, 'out/summary.json')).systems[0].cached).toBe(5);
  expect((await exgen('release verify out')).code).toBe(0);
});

test('a spent quota pauses the run, which resumes at another pace and loses nothing', async () => {
  const server = modelServer(['One', apiError(429, 'You are out.', { code: 'insufficient_quota' }), 'More']);
  const { exgen, outcomes, config, configure } = study(
    server,
    {},
    { cases: ['a', 'b', 'c'], concurrency: 1, retries: 0 },
  );
  expect(await exgen('run benchmark.yaml')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('quota is spent'),
  });
  expect(server.requests).toHaveLength(2);
  config.systems[0].parameters.requests_per_second = 50;
  configure({});
  expect((await exgen('resume s')).code).toBe(0);
  expect(Object.values(await outcomes()).sort()).toEqual(['not_evaluated', 'not_evaluated', 'not_evaluated ×2']);
});

test('a wrong key stops the run at once, and is saved nowhere', async () => {
  const server = modelServer(({ headers }) => apiError(401, `Incorrect: ${headers.authorization}`));
  const { exgen, folder } = study(server, { api_key_env: 'MINE' }, { cases: [...'abcdef'], concurrency: 1 });
  expect(await exgen('run benchmark.yaml')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('needs the variable MINE'),
  });
  const ambient = {
    OPENAI_API_KEY: 'ambient',
    OPENAI_ADMIN_KEY: 'ambient',
    OPENAI_ORG_ID: 'ambient',
    OPENAI_PROJECT_ID: 'ambient',
    OPENAI_CUSTOM_HEADERS: 'X-Extra: ambient\nAuthorization: ambient\nbad name: ambient',
    OPENAI_BASE_URL: `${server.url}/ambient`,
    OPENAI_LOG: 'debug',
  };
  const { code, stdout, stderr } = await exgen('run benchmark.yaml', { MINE: KEY, ...ambient });
  expect([code, server.requests.length]).toEqual([3, 1]);
  expect(stderr).toContain('401: Incorrect: Bearer [masked MINE]. Check the key');
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.stringify(server.requests) + stdout + stderr).not.toContain('ambient');
  expect(JSON.stringify(readAll(folder)) + stdout + stderr).not.toContain(KEY);
});

test('a placeholder key does not damage the reply', async () => {
  const { exgen, run } = study(modelServer(['x = max(x)']), { api_key_env: 'MY_KEY' });
  await exgen('run benchmark.yaml', { MY_KEY: 'x' });
  expect(candidates(run)).toEqual([['response.md', 'x = max(x)']]);
});

test('a refusal, a slow model and a slow outage each get their own outcome', async () => {
  let hasFailed = false;
  const server = modelServer(({ prompt }) => {
    if (prompt.startsWith('Brief refuses')) return completion(null, { message: { refusal: 'No.' } });
    if (prompt.startsWith('Brief slow') || hasFailed) return silence();
    hasFailed = true;
    return apiError(503, 'Busy', { headers: { 'retry-after': '0' } });
  });
  const settings = { cases: ['refuses', 'slow', 'outage'], limits: { wall_time: '4s' }, retries: 0 };
  const { exgen, outcomes } = study(server, {}, settings);
  await exgen('run benchmark.yaml');
  expect(await outcomes()).toEqual({
    'refuses.m.1': 'abstained',
    'slow.m.1': 'over_limit wall_time',
    'outage.m.1': 'infrastructure_error reported',
  });
});

test('a reply that outlasts request_timeout is the one sample of its attempt', async () => {
  const server = modelServer(silence);
  const { exgen, outcomes } = study(server, { request_timeout: '4s' }, { cases: ['a'] });
  await exgen('run benchmark.yaml');
  expect([await outcomes(), server.requests.length]).toEqual([{ 'a.m.1': 'failed reported' }, 1]);
});

test("a prompt file is checked, used, and part of the plan's digest", async () => {
  const server = modelServer(['Done']);
  const { exgen, json, folder } = study(server, { prompt_file: 'p.md' });
  write(folder, { 'p.md': '{{breif}} {{#title}}' });
  expect(await exgen('validate benchmark.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('p.md:1 has {{breif}}, {{#title}}, which cannot be filled.'),
  });
  write(folder, { 'p.md': '\ufeffFirst:\r\n{{ brief }}' });
  const { digest, systems } = await json('plan benchmark.yaml');
  await exgen('run benchmark.yaml');
  expect(server.requests[0].body.messages).toEqual([{ role: 'user', content: 'First:\nBrief a' }]);
  write(folder, { 'p.md': 'Second: {{brief}}' });
  expect((await json('plan benchmark.yaml')).digest).not.toBe(digest);
  expect(systems[0].adapter.version).toMatch(/^1\+[0-9a-f]{12}$/);
});

test('a prompt file that changes during a run pauses it', async () => {
  const server = modelServer(() => {
    write(folder, { 'p.md': 'Other: {{brief}}' });
    return 'Done';
  });
  const { exgen, folder } = study(server, { prompt_file: 'p.md' }, { cases: ['a', 'b'], concurrency: 1 });
  write(folder, { 'p.md': '{{brief}}' });
  const { code, stderr } = await exgen('run benchmark.yaml');
  expect([code, stderr, server.requests.length]).toEqual([3, expect.stringContaining('p.md changed while the run'), 1]);
});
