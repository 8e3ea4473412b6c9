import { readAll, scratch, write } from '@exgen/testing/files';
import { apiError, completion, modelServer, silence } from '@exgen/testing/model-server';
import { expect, test } from 'vitest';
import { ModelSettings, openModel } from './index.ts';
import { limitField } from './model.ts';

const HELLO = [{ role: 'user', content: 'Hello' }];
const AT_ONCE = { headers: { 'retry-after': '0' } };

function client(script, settings = {}, env = {}) {
  const [server, cache] = [modelServer(script), scratch()];
  const model = openModel(ModelSettings.parse({ ...server.parameters, ...settings }), env, cache);
  const ask = (options = {}) =>
    model.complete(HELLO, { seed: 7, repetition: 1, signal: new AbortController().signal, ...options });
  return { ...server, cache, ask };
}

test('a request has what was set and nothing else', async () => {
  const plain = client(['Hi'], { send_seed: false });
  await plain.ask();
  expect(plain.requests[0]).toMatchObject({ path: '/v1/chat/completions' });
  expect(plain.requests[0].body).toEqual({ model: 'scripted', messages: HELLO });
  expect(plain.requests[0].headers.authorization).toBeUndefined();

  const settings = { max_tokens: 90, temperature: 0, top_p: 0.5, extra_body: { top_k: 4 }, api_key_env: 'K' };
  const full = client(['Hi'], settings, { K: 'abc\n' });
  await full.ask({ maxTokens: 80 });
  expect(full.requests[0].body).toEqual({
    model: 'scripted',
    messages: HELLO,
    seed: 7,
    max_tokens: 80,
    temperature: 0,
    top_p: 0.5,
    top_k: 4,
  });
  expect(full.requests[0].headers.authorization).toBe('Bearer abc');
});

test.for([
  ['https://api.openai.com/v1', undefined, 'max_completion_tokens'],
  ['https://mine.openai.azure.com/openai/v1', undefined, 'max_completion_tokens'],
  ['https://api.deepseek.com', undefined, 'max_tokens'],
  ['http://localhost:11434/v1', undefined, 'max_tokens'],
  ['http://localhost:4000', 'max_completion_tokens', 'max_completion_tokens'],
])('the token limit for %s, given %s', ([base_url, max_tokens_field, field]) => {
  expect(limitField({ base_url, max_tokens_field })).toBe(field);
});

test.for([
  { base_url: 'localhost:8000' },
  { base_url: 'https://me:secret@example.org/v1' },
  { base_url: 'https://example.org/v1?api_key=abc' },
  { base_url: 'https://example.org/v1/chat/completions' },
  { api_key_env: 'sk-abc' },
  { extra_body: { stream: true } },
])('the setting %j is refused', (wrong) => {
  const { error } = ModelSettings.safeParse({ base_url: 'https://example.org/v1', model: 'm', ...wrong });
  expect(error.issues.map(({ path }) => path[0])).toEqual(Object.keys(wrong));
});

const counted = (usage) => completion('a', { usage });
const only = (choice) => completion('', { choices: [choice] });
const UNKNOWN = { model_calls: 1, input_tokens: null, output_tokens: null, total_tokens: null, cost: null };

test.for([
  ['no usage', counted(undefined), { ending: 'whole', usage: UNKNOWN }],
  ['zeros for usage', counted({ prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }), { usage: UNKNOWN }],
  ['only a total', counted({ total_tokens: 9 }), { usage: { ...UNKNOWN, total_tokens: 9 } }],
  ['nonsense for usage', counted({ prompt_tokens: '3', completion_tokens: -1, cost: 'low' }), { usage: UNKNOWN }],
  [
    'a cost',
    counted({ prompt_tokens: 8, completion_tokens: 2, cost: 0.25, prompt_tokens_details: { cached_tokens: 6 } }),
    { usage: { total_tokens: 10, cached_input_tokens: 6, cost: 0.25 } },
  ],
  [
    'a fee',
    counted({ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }),
    { usage: { cost: 5.25 } },
  ],
  ['cache hits', counted({ prompt_cache_hit_tokens: 4 }), { usage: { cached_input_tokens: 4 } }],
  [
    'nothing but reasoning',
    completion(null, { finish_reason: 'length', message: { reasoning_content: 'Hm' } }),
    { text: '', reasoning: 'Hm', ending: 'truncated' },
  ],
  [
    'parts',
    completion([
      { type: 'thinking', text: 'x' },
      { type: 'text', text: 'y' },
    ]),
    { text: 'y' },
  ],
  ['half a character', completion('a\ud83d', { finish_reason: 'length' }), { text: 'a\ufffd' }],
  ['a refusal', completion(null, { message: { refusal: 'No' } }), { text: 'No', ending: 'refused' }],
  ['a filtered end', completion('So', { finish_reason: 'content_filter' }), { ending: 'refused' }],
  ['a filtered prompt', apiError(400, 'Flagged', { code: 'content_filter' }), { ending: 'refused', usage: UNKNOWN }],
  ['a detail after the filter', only({ finish_reason: 'content_filter: RECITATION' }), { ending: 'refused' }],
  ['"refusal" for a reason', completion('', { finish_reason: 'refusal' }), { ending: 'refused' }],
  ['a refusal among its parts', completion([{ type: 'refusal', refusal: 'No' }]), { text: 'No', ending: 'refused' }],
  ['a cut and no message', only({ finish_reason: 'length' }), { text: '', ending: 'truncated' }],
  ['an end and no message', only({ finish_reason: 'stop' }), { text: '', ending: 'whole' }],
  ['a loop that vLLM stopped', completion('aaa', { finish_reason: 'repetition' }), { ending: 'truncated' }],
  [
    'a loop that Ollama stopped',
    completion('', { finish_reason: null, message: { reasoning: 'aaa' } }),
    { ending: 'truncated' },
  ],
  [
    "a gateway's error for a malformed call",
    only({ finish_reason: 'error', native_finish_reason: 'MALFORMED_FUNCTION_CALL' }),
    { ending: 'unparsable', usage: { total_tokens: 15 } },
  ],
  [
    'a cut in a 400',
    apiError(400, 'Could not finish the message because max_tokens or model output limit was reached.'),
    { text: '', ending: 'truncated' },
  ],
  ['a filter in a 500', apiError(500, 'Output blocked by content filtering policy'), { ending: 'refused' }],
  ['a filter inside a 200', { error: { code: 'content_filter', message: 'No' } }, { ending: 'refused' }],
  [
    "a filter in a gateway's error",
    Response.json(
      {
        error: {
          message: 'Provider returned error',
          metadata: { raw: '{"error":{"code":"content_filter","message":"Hate"}}' },
        },
      },
      { status: 400 },
    ),
    { ending: 'refused', text: 'Provider returned error: Hate' },
  ],
  ...[
    'Failed to parse input at pos 13: raise ValueError("insufficient funds")',
    'The model produced output that does not match the expected peg-native format',
    "error parsing tool call: raw='x', err=invalid character",
    'failed to parse XML: unexpected EOF',
  ].map((message) => [message, apiError(500, message), { ending: 'unparsable' }]),
  [
    'reasoning that only the total counts',
    counted({ prompt_tokens: 20, completion_tokens: 12, total_tokens: 5032 }),
    { usage: { output_tokens: 5012, total_tokens: 5032 } },
  ],
])('a reply with %s', async ([, step, expected]) => {
  expect(await client([step]).ask()).toMatchObject({ kind: 'reply', ...expected });
});

test.for([
  ['a wrong key', apiError(401, 'Who?'), 'setup', 'Check the key'],
  [
    'a wrong key as a 400',
    Response.json([{ error: { message: 'API key not valid' } }], { status: 400 }),
    'setup',
    'Check the key',
  ],
  ['a wrong model', apiError(404, 'No such thing'), 'setup', 'Check model'],
  ['a wrong model as a 400', apiError(400, 'Model Not Exist'), 'setup', 'Check model'],
  [
    'a wrong model at transformers serve',
    Response.json({ detail: "Server is pinned to 'a'" }, { status: 400 }),
    'setup',
    "400: Server is pinned to 'a'. Check model",
  ],
  [
    'an unknown field that is named like a filter',
    apiError(400, 'content_filter', { code: 'unknown_parameter' }),
    'setup',
    'Check the parameters',
  ],
  ['a wrong path', new Response('<h1>Not Found</h1>', { status: 404 }), 'setup', '404: <h1>Not Found</h1>'],
  ['no credit', apiError(402, 'Pay'), 'setup', 'quota is spent'],
  ['no credit inside a 200', { error: { code: 402, message: 'Pay' } }, 'setup', 'quota is spent'],
  ['a limit by the day', apiError(429, 'Later', { headers: { 'retry-after': '7200' } }), 'setup', 'a wait of 2h'],
  ['an unknown field', apiError(400, 'Unknown name "seed"'), 'setup', 'send_seed: false'],
  ['a long prompt', apiError(400, 'Too much', { code: 'context_length_exceeded' }), 'too-long', 'Too much'],
  [
    'a long prompt at llama-server',
    apiError(400, 'request (2322 tokens) exceeds the available context size (512 tokens), try increasing it'),
    'too-long',
    '2322 tokens',
  ],
  [
    'a prompt above the limit for a minute',
    apiError(429, 'Request too large for m on tokens per min'),
    'too-long',
    'large',
  ],
  ['a spending limit', apiError(400, 'You have reached your specified API usage limits.'), 'setup', 'quota is spent'],
  [
    'a spending limit as a 429',
    apiError(429, 'No', { code: 'project_spend_limit_exceeded' }),
    'setup',
    'quota is spent',
  ],
  ['a long wait in the message', apiError(429, 'Please try again in 1h2m3.5s.'), 'setup', 'a wait of 1h 2m'],
  [
    'a long wait in the details',
    Response.json([{ error: { message: 'Quota', details: [{}, { retryDelay: '600s' }] } }], { status: 429 }),
    'setup',
    'a wait of 10m',
  ],
  ['too high a max_tokens', apiError(400, 'max_tokens is too large: 100000.'), 'setup', 'Check the parameters'],
  [
    'a chat template that refuses',
    apiError(500, 'Jinja Exception: System role not supported'),
    'setup',
    'system_prompt',
  ],
  ['any other 400', apiError(400, 'Odd'), 'request', 'Odd'],
])('%s is not retried', async ([, step, cause, words]) => {
  const { ask, requests } = client([step, 'Never']);
  expect(await ask()).toMatchObject({ kind: 'failure', cause, message: expect.stringContaining(words) });
  expect(requests).toHaveLength(1);
});

test.for([
  ['a limit by the minute', apiError(429, 'You exceeded your quota per minute'), '429'],
  ['a gateway', new Response('', { status: 502 }), 'answered 502.'],
  ['an error inside a 200', { error: { message: 'Upstream died' } }, 'Upstream died'],
  ['a reply that broke off', completion('def f(', { finish_reason: 'error' }), 'broke off'],
  ['no choice', completion('', { choices: [] }), 'no message'],
  ['a model that is loading', apiError(503, 'Loading model'), 'Loading model'],
  ['a cache that other requests filled', apiError(500, 'Context size has been exceeded.'), 'exceeded'],
  ['a filter that is down', apiError(500, 'The content filter is unavailable'), 'unavailable'],
  ['half a body', new Response('{"choices": ['), 'not JSON'],
])('%s is retried, and recorded', async ([, step, words]) => {
  const { ask } = client([step, 'Hi']);
  expect(await ask()).toMatchObject({ text: 'Hi', usage: { model_calls: 1 }, notes: [expect.stringContaining(words)] });
});

test('a reply that outlasts request_timeout at a server that is up is not asked for again', async () => {
  const { ask, requests } = client(silence, { request_timeout: '3s' });
  expect(await ask()).toMatchObject({ cause: 'too-slow', message: expect.stringMatching(/No answer .* within 3s/) });
  expect(requests).toHaveLength(1);
});

test('a closed port is an outage', async () => {
  const { ask, stop } = client(silence, { max_retries: 0 });
  await stop();
  expect(await ask()).toMatchObject({
    cause: 'transient',
    message: expect.stringContaining('No answer came from 127.0.0.1'),
    isOutage: true,
  });
});

test('the key follows no redirect, and an empty one is not sent', async () => {
  const elsewhere = modelServer(['Hi']);
  const moved = Response.redirect(`${elsewhere.url}/chat/completions`, 307);
  expect(await client([moved], { api_key_env: 'K' }, { K: 'abc' }).ask()).toMatchObject({ cause: 'setup' });
  const empty = client(['Hi'], { api_key_env: 'K' }, { K: ' ' });
  expect(await empty.ask()).toMatchObject({ cause: 'setup', message: expect.stringContaining('K has no valid key') });
  expect([...elsewhere.requests, ...empty.requests]).toEqual([]);
});

// These assert only that a wait was at least so long, which no load can break.
test('Retry-After delays other calls too', async () => {
  const busy = apiError(429, 'Slow down', { headers: { 'retry-after': '1' } });
  const { ask, requests } = client([busy, 'Hi'], { max_retries: 0 });
  expect([(await ask()).kind, (await ask()).kind]).toEqual(['failure', 'reply']);
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
});

test('Retry-After may be a date', async () => {
  const due = Math.ceil(Date.now() / 1000 + 1) * 1000;
  await client([apiError(503, 'Busy', { headers: { 'retry-after': new Date(due).toUTCString() } }), 'Hi']).ask();
  expect(Date.now()).toBeGreaterThanOrEqual(due - 1);
});

test('the request rate applies across clients and retries', async () => {
  const { parameters, requests } = modelServer([apiError(500, 'Oops', AT_ONCE), 'Hi']);
  const settings = ModelSettings.parse({ ...parameters, requests_per_second: 10 });
  const options = { seed: 1, repetition: 1, signal: new AbortController().signal };
  const started = performance.now();
  await Promise.all([1, 2, 3, 4, 5].map(() => openModel(settings, {}, '').complete(HELLO, options)));
  expect(requests.map(({ at }, index) => at - started >= 100 * index)).toEqual(Array(6).fill(true));
});

test('a wait ends when the call is stopped, and never passes the deadline', async () => {
  const { ask, requests } = client([apiError(429, 'Slow down', { headers: { 'retry-after': '290' } })]);
  expect((await ask({ deadline: performance.now() + 200_000 })).message).toMatch(/Slow down.*no room to wait/);
  expect((await ask({ signal: AbortSignal.timeout(20) })).message).toBe('The request was stopped.');
  expect(requests).toHaveLength(1);
});

test('the cache tells samples apart, survives damage, and contains no key', async () => {
  const key = 'sk-0123456789';
  const { ask, cache } = client((_, index) => `${index} ${key}`, { cache: true, api_key_env: 'K' }, { K: key });
  const answers = [await ask(), await ask({ repetition: 2 }), await ask({ maxTokens: 3 }), await ask()];
  expect(answers.map(({ text, cached }) => [text[0], cached])).toEqual([
    ['0', false],
    ['1', false],
    ['2', false],
    ['0', true],
  ]);
  expect(JSON.stringify(readAll(cache))).not.toContain(key);
  for (const path of Object.keys(readAll(cache))) write(cache, { [path]: '{"kind":' });
  expect(await ask()).toMatchObject({ text: '3 [masked K]', cached: false });
});

test('a cache that cannot be written loses no reply', async () => {
  const { ask, cache } = client(['Hi'], { cache: true });
  write(cache, { replies: 'a file' });
  expect(await ask()).toMatchObject({ text: 'Hi', notes: [expect.stringContaining('not cached')] });
});
