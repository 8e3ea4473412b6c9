import { expect, test } from 'vitest';
import { findCollector } from './collector.ts';

const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: 'https://c.invalid/otel/' };

test.each([
  [{}, undefined, 0],
  [{ OTEL_SERVICE_NAME: 'x', OTEL_EXPORTER_OTLP_ENDPOINT: '' }, undefined, 0],
  [ENDPOINT, 'https://c.invalid/otel/v1/traces', 0],
  [{ ...ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'http://t.invalid/in' }, 'http://t.invalid/in', 0],
  [{ OTEL_TRACES_EXPORTER: 'console, otlp' }, 'http://localhost:4318/v1/traces', 0],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: 'none' }, undefined, 0],
  [{ ...ENDPOINT, OTEL_SDK_DISABLED: 'TRUE' }, undefined, 0],
  [{ ...ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, undefined, 1],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'c.invalid:4318' }, undefined, 1],
])('%j names %s', (env, url, warnings) => {
  const warned = [];
  expect([findCollector(env, (message) => warned.push(message))?.url, warned.length]).toEqual([url, warnings]);
});
