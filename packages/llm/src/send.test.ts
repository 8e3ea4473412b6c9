import { once } from 'node:events';
import { createServer } from 'node:net';
import { damaged } from '@exgen/testing/damaged';
import { completion } from '@exgen/testing/model-server';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Reply } from './answer.ts';
import { readError } from './read-error.ts';
import { readReply } from './read-reply.ts';
import { send } from './send.ts';

const WHOLE = JSON.stringify(completion('Hi'));
const head = (status, length = WHOLE.length) =>
  `HTTP/1.1 ${status} X\r\ncontent-type: application/json\r\n${length ? `content-length: ${length}\r\n` : ''}\r\n`;

/** Answers the first request well, and each later one by `misbehave`. */
async function rawServer(misbehave) {
  const [seen, sockets] = [{ requests: 0 }, []];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    socket.on('data', (chunk) => {
      if (chunk.includes('"messages"')) seen.requests++ === 0 ? socket.write(head(200) + WHOLE) : misbehave(socket);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const endpoint = { url: `http://127.0.0.1:${server.address().port}/v1` };
  const ask = (ms, deadline) =>
    send(endpoint, { model: 'm', messages: [] }, ms, new AbortController().signal, deadline);
  return { seen, ask, close: () => server.close() };
}

function endless(socket, status) {
  const more = () => socket.writable && socket.write(Buffer.alloc(2 ** 20, ' '), () => setImmediate(more));
  socket.write(head(status, 0), more);
}

test.for([
  ['closes', (socket) => socket.end(), 'No answer came'],
  ['resets', (socket) => socket.resetAndDestroy(), 'No answer came'],
  ['speaks no HTTP', (socket) => socket.end('SSH-2.0\r\n\r\n'), 'No answer came'],
  ['closes after half a body', (socket) => socket.end(head(200) + WHOLE.slice(0, 99)), 'No answer came'],
  ['hangs after half a body', (socket) => socket.write(head(200) + WHOLE.slice(0, 99)), 'within 200ms', 200],
  ['hangs after half an error', (socket) => socket.write(`${head(503)}{`), '', 200],
  ['sends without end', (socket) => endless(socket, 200), 'more than 64 MiB'],
  ['sends an error without end', (socket) => endless(socket, 500), 'more than 64 MiB'],
])('a server that %s gets one request, and may be asked again', async ([, misbehave, words, timeoutMs = 60_000]) => {
  const { seen, ask } = await rawServer(misbehave);
  expect(await ask(60_000)).toMatchObject({ text: 'Hi' });
  expect(await ask(timeoutMs)).toMatchObject({ cause: 'transient', message: expect.stringContaining(words) });
  expect(seen.requests).toBeLessThanOrEqual(2);
});

test('a server that stops listening and leaves a request hanging is an outage, and not a slow model', async () => {
  const { ask, close } = await rawServer(() => close());
  await ask(60_000);
  expect(await ask(60_000, performance.now() + 1500)).toMatchObject({
    isOutage: true,
    message: expect.stringContaining('It has stopped'),
  });
});

test('a server that takes connections and answers nothing is an outage, under either limit', async () => {
  const { ask } = await rawServer(() => {});
  await ask(60_000);
  for (const answer of await Promise.all([ask(60_000, performance.now() + 2000), ask(2000)]))
    expect(answer).toMatchObject({ cause: 'transient', isOutage: true });
});

test('a body with any part replaced is a sound reply or a failure in words', async () => {
  const usage = { prompt_tokens: 8, completion_tokens: 2, total_tokens: 10, cost: 1, prompt_cache_hit_tokens: 4 };
  const error = { message: 'No', code: 400, type: 'a' };
  const answer = fc.oneof(
    damaged({ ...completion([{ type: 'text', text: 'a' }], { usage }), error: null }, [Number.MAX_SAFE_INTEGER]).map(
      (body) => readReply(body, new Headers()),
    ),
    fc.tuple(fc.constantFrom(undefined, 400, 429), damaged(error)).map(([status, body]) => readError(status, body)),
  );
  let replies = 0;
  await fc.assert(
    fc.property(answer, (read) => {
      if (read.kind === 'reply') replies++;
      if (read.kind === 'reply') expect(Reply.parse(read).text.isWellFormed()).toBe(true);
      else expect(read.message).toMatch(/^The (API|server) /);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(replies).toBeGreaterThan(10);
});
