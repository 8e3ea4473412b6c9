import { makeStudy } from '@exgen/testing/cli';
import { read } from '@exgen/testing/files';
import { modelServer, silence } from '@exgen/testing/model-server';
import { expect, onTestFinished, test } from 'vitest';

const KEY = 'sk-0123456789abcdef';

function collector(answer = () => new Response('{}')) {
  const requests = [];
  const server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      requests.push({ url: request.url, headers: Object.fromEntries(request.headers), body: await request.bytes() });
      return answer();
    },
  });
  onTestFinished(() => void server.stop(true));
  return { url: `http://127.0.0.1:${server.port}`, requests };
}

function modelStudy(entry = {}) {
  const parameters = { ...modelServer([`A reply that quotes ${KEY}.`]).parameters, api_key_env: 'MODEL_KEY' };
  return makeStudy({ m: { adapter: 'llm', parameters, ...entry } }, { cases: [{ id: 'a', brief: 'PRIVATE-BRIEF' }] });
}

test('a run, its try and its model call reach a collector, without content', async () => {
  const { url, requests } = collector();
  await modelStudy().exgen('run benchmark.yaml', {
    MODEL_KEY: KEY,
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Basic%20YQ==',
    OTEL_SERVICE_NAME: 'pilot',
  });
  expect(requests[0]).toMatchObject({ url: `${url}/v1/traces`, headers: { authorization: 'Basic YQ==' } });
  const bodies = requests.map(({ body }) => Buffer.from(body).toString());
  expect(bodies.join()).not.toMatch(/PRIVATE-BRIEF|A reply/);
  const exports = bodies.map((text) => JSON.parse(text).resourceSpans[0]);
  const valuesOf = ({ attributes }) =>
    Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
  expect(valuesOf(exports[0].resource)['service.name']).toBe('pilot');
  const [chat, tried, run] = exports.flatMap(({ scopeSpans }) => scopeSpans[0].spans);
  expect([chat.name, tried.name, run.name]).toEqual(['chat scripted', 'try', 'run']);
  expect([chat.parentSpanId, tried.parentSpanId]).toEqual([tried.spanId, run.spanId]);
  expect(valuesOf(chat)).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'scripted',
    'gen_ai.response.model': 'scripted-1',
    'gen_ai.usage.input_tokens': 10,
    'gen_ai.usage.output_tokens': 5,
  });
});

test('content is sent when asked for, masked; a collector that never answers costs the run nothing', async () => {
  const { url, requests } = collector(silence);
  const study = modelStudy({ reconcile: true, secrets: ['HIDDEN'] });
  const { code, stderr } = await study.exgen('run benchmark.yaml', {
    MODEL_KEY: KEY,
    HIDDEN: 'A reply that',
    EXGEN_PASSPHRASES: 'HIDDEN',
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/in`,
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
    // The test would end before a run that waited for this.
    OTEL_EXPORTER_OTLP_TIMEOUT: '3600000',
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true',
  });
  expect(code).toBe(0);
  expect(stderr).toContain('Some spans did not reach 127.0.0.1');
  expect(requests[0].headers['content-type']).toBe('application/x-protobuf');
  for (const text of [Buffer.from(Bun.gunzipSync(requests[0].body)).toString(), read(study.run, 'logs/spans.jsonl')]) {
    expect(text).toContain('PRIVATE-BRIEF');
    expect(text).toContain('[masked HIDDEN] quotes [masked MODEL_KEY]');
  }
  expect((await study.json('export s'))[0].reconciliation).toBe('match');
});
