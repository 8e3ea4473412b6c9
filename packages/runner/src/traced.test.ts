import { createMask } from '@exgen/process';
import { withTelemetry } from '@exgen/telemetry';
import { expect, test } from 'vitest';
import { traced } from './traced.ts';

test('a call gets the traceparent of a span that names its try and its status', async () => {
  const lines = [];
  const sinks = { log() {}, spans: (line) => lines.push(line), mask: createMask([]), warn() {} };
  const record = { attempt_id: 'a.one.1', number: 2, endings: [], candidate: null };
  let traceparent = '';
  const abstain = async (job) => {
    ({ traceparent } = job);
    record.endings.push({ operation: 'generate', fault: null, response: { status: 'abstained' } });
    return record.endings[0];
  };
  const job = { record, system: { id: 'one' }, request: { operation: 'generate', limits: {} } };
  await withTelemetry(sinks, 'run', {}, (trace) => traced(trace, abstain)(job));
  const span = lines.map((line) => JSON.parse(line)).find(({ span_id }) => span_id === traceparent.split('-')[2]);
  expect(span.attributes).toMatchObject({ 'exgen.attempt': 'a.one.1', 'exgen.try': 2, 'exgen.status': 'abstained' });
});
