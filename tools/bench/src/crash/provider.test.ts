import { scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { answerRequests, faultsOfBatch, paidFor } from './provider.ts';

test('a request that is handed over again, or is cut short, is a fault', () => {
  const request = `${JSON.stringify({ custom_id: 'a', body: { model: 'writer', messages: [] } })}\n`;
  const folder = scratch({ 'requests.jsonl': request });
  expect([faultsOfBatch(folder, true), answerRequests(folder), paidFor(folder)]).toEqual([[], true, ['a']]);
  expect([faultsOfBatch(folder, false), faultsOfBatch(folder, true)]).toEqual([[], ['a would be paid for twice.']]);
  write(folder, { 'requests.jsonl': request.slice(0, 20) });
  expect(faultsOfBatch(folder, false)).toEqual([expect.stringContaining('half written')]);
});
