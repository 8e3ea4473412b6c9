import { expect, test } from 'vitest';
import { settleTry } from './tries.ts';

function settle(response, gap = null, limits = {}) {
  const counts = { model_calls: { low: 2, high: 3 }, input_tokens: { low: 100, high: 100 }, output_tokens: null };
  const { status, reason, reconciliation } = settleTry(
    {
      endings: [{ operation: 'generate', fault: null, response: { status: 'completed', ...response } }],
      candidate: { missing: [] },
      trace: { observation: { gap, counts, names: { models: { seen: ['a'], all: true } } } },
    },
    limits,
  );
  return [status, reason, reconciliation.status].filter(Boolean).join(' ');
}

const MISMATCH = 'failed usage-mismatch mismatch';

test.each([
  [{ usage: { model_calls: 3, input_tokens: 100, output_tokens: 7 } }, null, 'completed match'],
  [{ usage: { model_calls: 4 } }, null, MISMATCH],
  [{ usage: { output_tokens: 7 } }, null, 'completed not_observable'],
  [{}, null, 'completed not_observable'],
  [{ usage: { model_calls: 2, input_tokens: 101 } }, 'spans-lost', 'completed not_observable'],
  [{ usage: { input_tokens: 101 }, cached: true }, null, 'completed not_observable'],
  [{ usage: { input_tokens: 101 }, continued: true }, null, 'completed not_observable'],
  [{ usage: { input_tokens: 99 } }, 'spans-lost', MISMATCH],
  [{ telemetry: { models: ['a', 'b'] } }, null, MISMATCH],
  [{ telemetry: { models: ['a', 'b'] } }, 'unfinished', 'completed not_observable'],
  [{ telemetry: { models: ['b'] } }, 'unfinished', MISMATCH],
  [{ status: 'abstained', usage: { input_tokens: 99 } }, null, MISMATCH],
  [{ status: 'failed', usage: { input_tokens: 99 } }, null, 'failed reported mismatch'],
])('%j with the gap %s: %s', (response, gap, expected) => {
  expect(settle(response, gap)).toBe(expected);
});

test('a passed limit comes first', () => {
  expect(settle({ usage: { model_calls: 4 } }, null, { model_calls: 3 })).toBe('over_limit model_calls mismatch');
});
