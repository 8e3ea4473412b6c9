import { makeStudy } from '@exgen/testing/cli';
import { EXERCISE, readAll, scratch } from '@exgen/testing/files';
import { apiError, completion, modelServer, silence } from '@exgen/testing/model-server';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { llmAdapter } from './adapter.ts';
import { nextCallBudget } from './token-budget.ts';

const asReply = (files) =>
  Object.entries(files)
    .map(([path, text]) => `=== ${path} ===\n\`\`\`\`\n${text.trimEnd()}\n\`\`\`\`\n`)
    .join('\n');

const WRONG = { 'solution/double.js': 'export const double = (n) => n + 2;\n' };
const RIGHT = { 'solution/double.js': EXERCISE['solution/double.js'] };
const BROKEN = asReply({ ...EXERCISE, ...WRONG });

async function repair(script, { limits = {}, language = 'javascript', state_dir = scratch(), ...parameters } = {}) {
  const [server, output_dir] = [modelServer(script), scratch()];
  const request = {
    task: 'exercise',
    repetition: 1,
    seed: 1,
    case: { id: 'a', brief: 'Doubling', language },
    limits,
    parameters: { ...server.parameters, approach: 'repair', ...parameters },
    output_dir,
    state_dir,
  };
  const context = { folder: '/', env: {}, isolation: 'none', signal: new AbortController().signal, log() {} };
  const response = await llmAdapter.generate(request, context);
  return { ...response, requests: server.requests, files: readAll(output_dir) };
}

test('repair mends in the sandbox what single delivers broken', async (context) => {
  await needs(context, 'sandbox');
  const server = modelServer(({ body }) => (body.messages.length === 1 ? BROKEN : asReply(RIGHT)));
  const system = (approach) => ({ adapter: 'llm', parameters: { ...server.parameters, approach } });
  const { exgen, json } = makeStudy(
    { single: system('single'), repair: system('repair') },
    {
      cases: [{ id: 'a', brief: 'Teach doubling', demands: { forbids: ['recursion'] } }],
      isolation: 'sandbox',
      evaluators: [
        {
          id: 'checks',
          evaluator: 'checks',
          parameters: { skip: ['kills-mutants', 'deterministic', 'accepts-rewrites'] },
        },
      ],
    },
  );
  await exgen('run benchmark.yaml');
  await exgen('evaluate s');
  expect(await json('export s')).toMatchObject([
    { outcome: 'rejected', reason: 'solution-passes', usage: { model_calls: 1, total_tokens: 15 } },
    { outcome: 'success', usage: { model_calls: 2, total_tokens: 30 } },
  ]);
  const [asked, , told] = server.requests.find(({ body }) => body.messages.length === 3).body.messages;
  expect(asked.content).toMatch(
    /^Write a programming exercise for this brief.\n\nBrief: Teach doubling\n\nAn exercise is/,
  );
  expect(told.content).toMatch(/The solution fails tests.\n- tests\/double.test.js:3: .*negative[\s\S]*-6/);
  expect(JSON.stringify(server.requests)).not.toMatch(/recursion|solution-passes/);
});

test('repair names missing parts, a cut-off reply, an unknown language and a solved starter', async () => {
  const { 'exercise.json': settings, ...rest } = EXERCISE;
  const { requests, message, truncated } = await repair(
    [
      completion(asReply({ ...rest, '../up.js': '1' }), { finish_reason: 'length' }),
      asReply({ 'exercise.json': '{ "title": "T", "language": "cobol" }' }),
      asReply({ 'exercise.json': settings, 'starter/double.js': RIGHT['solution/double.js'] }),
      asReply({ 'starter/double.js': EXERCISE['starter/double.js'] }),
    ],
    { max_repairs: 9 },
  );
  expect(requests.slice(1).map(({ prompt }) => prompt.split('\n\n')[1])).toEqual([
    'Your reply was cut off by the token limit. Write less.\n../up.js is no part of an exercise.\n- exercise.json is missing.',
    expect.stringContaining('no toolchain for the language "cobol"'),
    'The starter already passes every test.',
  ]);
  expect([message, truncated]).toEqual(['After 3 repairs, its own tests were met.', false]);
});

const costing = (cost) => completion(BROKEN, { usage: { prompt_tokens: 1000, completion_tokens: 500, cost } });

test.for([
  ['max_repairs', [BROKEN], { max_repairs: 1 }, 2],
  ['model_calls', [BROKEN], { limits: { model_calls: 2 } }, 2],
  ['total_tokens', [costing(1)], { limits: { total_tokens: 3000 } }, 1],
  ['total_tokens', [completion(BROKEN, { usage: undefined })], { limits: { total_tokens: 9e6 } }, 1],
  ['cost', [costing(1)], { limits: { cost: 3.5 } }, 2],
  ['context was full', [BROKEN, apiError(400, 'Beyond the context length')], {}, 2],
  ['refused', [BROKEN, completion(null, { message: { refusal: 'No' } })], {}, 2],
])('repair stops at "%s", and delivers what it has', async ([why, script, settings, calls]) => {
  const { status, message, requests, files } = await repair(script, settings);
  expect([status, message, requests.length]).toEqual(['completed', expect.stringContaining(why), calls]);
  expect(files).toMatchObject(WRONG);
});

test('repair delivers before the wall time, and an unanswered call makes its usage unknown', async () => {
  const draft = asReply(WRONG);
  const result = await repair((_, index) => (index === 0 ? draft : silence()), { limits: { wall_time_ms: 2500 } });
  expect(result).toMatchObject({ status: 'completed', message: expect.stringContaining('wall_time'), files: WRONG });
  expect(result.usage).toEqual({ model_calls: 2 });
});

test('an API failure during a repair is not a result, and keeps what was spent', async () => {
  const { files, ...response } = await repair([asReply(WRONG), apiError(402, 'Pay')]);
  expect(response).toMatchObject({
    status: 'infrastructure_error',
    halt: true,
    usage: { model_calls: 1, total_tokens: 15 },
  });
  expect(files).toEqual({});
});

test('after an outage, a repair goes on from the draft that it had', async () => {
  const settings = { state_dir: scratch(), max_retries: 0 };
  expect(await repair([BROKEN, apiError(503, 'Down')], settings)).toMatchObject({ outage: true });
  const { requests, ...result } = await repair([asReply(RIGHT)], settings);
  expect(requests.map(({ body }) => body.messages[1].content)).toEqual([BROKEN]);
  expect(result).toMatchObject({ files: RIGHT, continued: true, usage: { model_calls: 1, total_tokens: 15 } });
});

test('a reply that the server cannot parse is a failure of the model, and is not asked for again', async () => {
  const { status, requests } = await repair([apiError(500, 'Failed to parse input at pos 13: x'), BROKEN]);
  expect([status, requests.length]).toEqual(['failed', 1]);
});

test('no call is paid for in a language that repair cannot test', async () => {
  expect(await repair([BROKEN], { language: 'cobol' })).toMatchObject({ status: 'infrastructure_error', requests: [] });
});

test('the next reply is capped so that it cannot pass a limit', () => {
  const last = { model_calls: 1, input_tokens: 1000, output_tokens: 500, total_tokens: 1500, cost: 1 };
  const room = (limits, maxTokens) => nextCallBudget('x'.repeat(200), last, last, limits, maxTokens);
  // The next input is 1,000 + 500 + 100 tokens.
  expect(room({ total_tokens: 4000 })).toEqual({ maxTokens: 900 });
  expect(room({ total_tokens: 4000 }, 800)).toEqual({ maxTokens: undefined });
  expect(room({ total_tokens: 200_000 })).toEqual({ maxTokens: undefined });
  expect(room({ cost: 3 })).toEqual({ maxTokens: 1000 });
  expect(room({ cost: 2.5 })).toEqual({ limit: 'cost' });
});
