import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NOTHING, readEvents } from './report.ts';

const forAll = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });

test('events give each result back, and those that are cut short or garbled make up none', async () => {
  const result = fc.record({ id: fc.string(), status: fc.constantFrom('passed', 'failed', 'skipped') });
  const results = fc.uniqueArray(result, { selector: ({ id }) => id });
  await forAll(results, fc.nat(), textsOf('{¦}¦"event"¦:¦"result"¦"id"¦,¦[¦null'), (tests, cut, noise) => {
    const events = tests.flatMap((each) =>
      ['declared', 'started', 'result', 'ended'].map((event) => ({ event, ...each })),
    );
    const text = [...events, { event: 'finished' }].map((event) => JSON.stringify(event)).join('\n');
    expect(readEvents(Buffer.from(text), NOTHING)).toMatchObject({ finished: true, tests });
    const part = readEvents(Buffer.from(`${text.slice(0, cut % text.length)}\n${noise}`), NOTHING);
    expect(part.finished).toBe(false);
    expect(tests).toMatchObject(expect.arrayContaining(part.tests.filter(({ status }) => status === 'passed')));
  });
});
