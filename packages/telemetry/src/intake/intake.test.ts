import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { damaged } from '@exgen/testing/damaged';
import { scratch } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openIntake } from './intake.ts';
import { observeTry } from './observe.ts';
import { readSpans } from './otlp.ts';
import { SpanStore } from './store.ts';

const id = (number, length = 16) => String(number).padStart(length, '0');
const TRY = `00-${id(1, 32)}-${id(99)}-01`;

function span(number, parent, attributes = {}, more = {}) {
  const pairs = Object.entries(attributes).map(([key, value]) => ({ key, value: { stringValue: String(value) } }));
  return { traceId: id(1, 32), spanId: id(number), parentSpanId: id(parent), attributes: pairs, ...more };
}
const chat = (number, parent, tokens, more) =>
  span(number, parent, { 'gen_ai.operation.name': 'chat', 'gen_ai.usage.input_tokens': tokens }, more);
const exportOf = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const lineOf = (...spans) => `${JSON.stringify(exportOf(...spans))}\n`;

function observe(spans, { most, ...query } = {}) {
  const store = new SpanStore(most);
  for (const each of readSpans(exportOf(...spans))) store.add(each);
  return observeTry(store, { traceparents: [TRY], since: 0, ...query }).observation;
}

async function open(options) {
  const warnings = [];
  const intake = await openIntake({ wait: '1ms', warn: (message) => warnings.push(message), ...options });
  onTestFinished(() => intake[Symbol.asyncDispose]());
  const query = { traceparents: [TRY], since: Date.now() };
  await Bun.sleep(2);
  const look = (expectsMore = () => false) => intake.observe(query, expectsMore, new AbortController().signal);
  const post = async (body, headers = {}) =>
    (
      await fetch(intake.endpoint, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json', ...headers },
      })
    ).status;
  return { intake, warnings, look, post };
}

test('a wrapper, a failed call and a call without a counter widen the bounds', () => {
  const inputOf = (...spans) => observe(spans).counts.input_tokens;
  expect(inputOf(chat(1, 99, 10), span(2, 1), chat(3, 2, 10))).toEqual({ low: 10, high: 20 });
  expect(observe([chat(1, 99, 10), chat(2, 99, '', { status: { code: 2 } })]).counts).toMatchObject({
    model_calls: { low: 1, high: 2 },
    input_tokens: { low: 10, high: 10 },
    output_tokens: null,
  });
  expect(inputOf(chat(1, 99, 10), chat(2, 99, '-4'))).toEqual({ low: 10, high: null });
  expect(inputOf(span(1, 99, { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.usage.input_tokens': 10 }))).toBeNull();
  expect(inputOf(chat(1, 2, 10), chat(2, 1, 10))).toEqual({ low: 0, high: 20 });
});

test('an attribute finds every trace with such a span, and no other', () => {
  const job = (trace, name) => [
    chat(1, 2, trace, { traceId: id(trace, 32) }),
    span(2, 77, { job: name }, { traceId: id(trace, 32) }),
  ];
  const spans = [...job(10, 5), ...job(200, 5), ...job(3000, 6)];
  expect(observe(spans, { attributes: { job: 5 } })).toMatchObject({
    gap: null,
    counts: { input_tokens: { low: 210 } },
  });
  expect(observe(spans, { attributes: { job: 5, mode: 'x' } }).gap).toBe('no-trace');
});

test('a full store drops a trace, and knows that it did', () => {
  const spans = [chat(1, 99, 1), chat(2, 99, 1), chat(3, 99, 1), chat(4, 99, 1)];
  expect(observe(spans, { most: 2 })).toMatchObject({ spans: 1, gap: 'spans-lost' });
  expect(observe(spans, { most: 4 })).toMatchObject({ spans: 4, gap: null });
});

test('in any order and with any repeats, the calls of a trace add up', async () => {
  const calls = fc.array(fc.nat(1e9), { minLength: 1, maxLength: 20 });
  await fc.assert(
    fc.property(calls, fc.gen(), (tokens, draw) => {
      const spans = [span(50, 99), ...tokens.map((amount, at) => chat(at + 1, at % 2 ? 50 : 99, amount))];
      const all = [...spans, ...draw(fc.subarray, spans)];
      const total = tokens.reduce((sum, each) => sum + each);
      expect(observe(draw(fc.shuffledSubarray, all, { minLength: all.length }))).toMatchObject({
        gap: null,
        counts: { model_calls: { low: tokens.length, high: tokens.length }, input_tokens: { low: total, high: total } },
      });
    }),
    { seed: 1 },
  );
});

test('an export with any part replaced is refused in words, or gives sound figures', async () => {
  const messages = '[{"parts":[{"type":"tool_call"}]}]';
  const sound = exportOf(
    chat(1, 99, 10),
    span(2, 1, { 'gen_ai.operation.name': 'chat', 'gen_ai.output.messages': messages }),
  );
  const odd = [{ intValue: '-1' }, { doubleValue: 1e300 }, { arrayValue: { values: [null] } }, { kvlistValue: 1 }];
  let counted = 0;
  await fc.assert(
    fc.property(damaged(sound, odd), (request) => {
      const store = new SpanStore();
      try {
        for (const each of readSpans(request)) store.add(each);
      } catch (error) {
        expect(error.message).toMatch(/is not where OTLP has it|no valid traceId/);
      }
      const { counts } = observeTry(store, { traceparents: [TRY], since: 0 }).observation;
      if (counts.input_tokens?.low === 10) counted++;
      const isSound = ({ low, high }) => Number.isSafeInteger(low) && low >= 0 && low <= (high ?? low);
      expect(Object.values(counts).filter((each) => each && !isSound(each))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(counted).toBeGreaterThan(10);
});

test('a late span is waited for', async () => {
  const { look, post } = await open({ wait: '1m' });
  await post(lineOf(chat(1, 99, 10)));
  const looking = look(({ spans }) => spans < 2);
  await Bun.sleep(1300);
  await post(lineOf(chat(2, 99, 5)));
  expect(await looking).toMatchObject({ gap: null, counts: { input_tokens: { low: 15, high: 15 } } });
});

test('the receiver is on loopback, refuses what is too large or no OTLP, and counts that as a gap', async () => {
  const { intake, look, post, warnings } = await open({});
  expect(intake.endpoint).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await post(lineOf(chat(1, 99, 10)))).toBe(200);
  expect((await fetch(new URL('/v1/metrics', intake.endpoint), { method: 'POST' })).status).toBe(404);
  expect((await look()).gap).toBeNull();
  const large = Buffer.alloc(16 * 2 ** 20 + 1, ' ');
  expect([
    await post(Bun.gzipSync(large), { 'content-encoding': 'gzip' }),
    await post(large),
    await post('{}', { 'content-encoding': 'gzip' }),
    await post('{}', { 'content-type': 'text/plain' }),
    await post('{"resourceSpans":7}'),
    await post(lineOf({ traceId: 'x' })),
    await post('PRIVATE', { 'content-type': 'application/x-protobuf' }),
    await post('PRIVATE'),
  ]).toEqual([413, 413, 400, 415, 400, 400, 400, 400]);
  expect(await look()).toMatchObject({ spans: 1, gap: 'spans-lost' });
  expect(warnings.join()).not.toContain('PRIVATE');
});

test('a file is followed as it appears, grows and is cut short', async () => {
  const file = join(scratch(), 'traces.jsonl');
  const { intake, look, warnings } = await open({ file });
  expect([intake.endpoint, (await look()).gap]).toEqual([undefined, 'no-trace']);
  const second = lineOf(chat(2, 99, 5));
  writeFileSync(file, `\uFEFF${lineOf(chat(1, 99, 10)).trim()}\r\n\n{"resourceMetrics":[]}\n${second.slice(0, 50)}`);
  expect((await look()).spans).toBe(1);
  appendFileSync(file, second.slice(50).trim());
  expect([(await look()).spans, warnings]).toEqual([2, []]);
  writeFileSync(file, `nonsense\n${lineOf(chat(3, 99, 1))}`);
  expect(await look()).toMatchObject({ spans: 3, gap: 'spans-lost' });
  expect(warnings).toEqual([expect.stringContaining('cut short'), expect.stringContaining('from line 1 on')]);
});
