import { join } from 'node:path';
import { scratch, write } from '@exgen/testing/files';
import { completion } from '@exgen/testing/model-server';
import { answerBatch, openRequests } from '@exgen/testing/solver';
import { expect, test } from 'vitest';
import { Batch, ModelSettings, openModel } from './index.ts';

function open(folder = scratch({})) {
  const settings = ModelSettings.parse({ model: 'm', batch: 'b', send_seed: false, max_tokens: 9 });
  const model = openModel(settings, {}, '/nowhere', folder);
  const ask = (content, repetition = 1) =>
    model.complete([{ role: 'user', content }], { seed: 1, repetition, signal: new AbortController().signal });
  return { ask, folder: join(folder, 'b') };
}

const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const reply = (custom_id, text) => ({ custom_id, response: { status_code: 200, body: completion(text) } });

test('a request is written once, under an id that only it decides', async () => {
  const [here, there] = [open(), open()];
  for (const repetition of [1, 1, 2]) expect(await here.ask('Hi', repetition)).toMatchObject({ cause: 'waiting' });
  await there.ask('Hi');
  const [first, second, ...more] = openRequests(here.folder);
  expect([first, more]).toEqual([openRequests(there.folder)[0], []]);
  expect(first).toMatchObject({
    method: 'POST',
    url: '/v1/chat/completions',
    body: { model: 'm', max_completion_tokens: 9 },
  });
  expect([second.body, second.custom_id === first.custom_id]).toEqual([first.body, false]);
});

test('replies come in any order and in several files, and the answered requests leave the file', async () => {
  const { ask, folder } = open();
  for (const text of ['a', 'b', 'c']) await ask(text);
  answerBatch(folder, ({ prompt }) => (prompt === 'b' ? undefined : prompt.toUpperCase()));
  expect(await ask('a')).toMatchObject({ text: 'A', usage: { input_tokens: 10 } });
  expect(openRequests(folder).map(({ prompt }) => prompt)).toEqual(['b']);
  answerBatch(folder, () => 'B');
  expect([(await ask('b')).text, (await ask('c')).text, openRequests(folder)]).toEqual(['B', 'C', []]);
});

test('what expired, failed or cannot be read stays open, and the first reply stands', async () => {
  const { ask, folder } = open();
  for (const text of ['a', 'b', 'c']) await ask(text);
  const requests = openRequests(folder);
  const [a, b, c] = requests.map(({ custom_id }) => custom_id);
  const error = (status_code, message) => ({ status_code, body: { error: { message } } });
  write(folder, {
    '0-sent.jsonl': lines(...requests),
    '1.jsonl': `${lines(
      { custom_id: a, response: null, error: { code: 'batch_expired', message: 'It expired.' } },
      { custom_id: b, response: error(500, 'Oops') },
      { custom_id: c, response: error(400, 'The prompt is too long') },
    )}{"custom_id": "cut`,
  });
  expect([await ask('a'), await ask('b'), await ask('c')].map(({ cause }) => cause)).toEqual([
    'waiting',
    'waiting',
    'too-long',
  ]);
  expect(Batch.advice().at(-1)).toMatch(/has 2 open requests.*\n.*It expired\.\n[^\n,]*1\.jsonl:4\.$/);
  write(folder, { '2.jsonl': lines(reply(a, 'first')), '3.jsonl': lines(reply(a, 'second')) });
  expect((await ask('a')).text).toBe('first');
});

test('a model has an address or a folder', async () => {
  for (const settings of [{}, { batch: 'b', base_url: 'http://localhost/v1' }])
    expect(ModelSettings.safeParse({ model: 'm', ...settings }).error.message).toContain('either base_url');
  await expect(open(scratch({ b: 'a file' })).ask('a')).rejects.toThrow('batch takes a folder');
});
