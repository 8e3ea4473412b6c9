import { readObservation } from '@exgen/languages';
import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { VALUES } from '../../fixtures/statements.ts';
import { matchPrinted, matchValue } from './claimed.ts';
import { wholeValue } from './value.ts';

const RUNS = { seed: 1, numRuns: 150 };
const OPTIONS = { isInSource: () => false };

test('a value that is written as JSON matches what a runner reports of it, and not a longer list', async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.constant(null), fc.boolean(), fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })),
      fc.stringMatching(/^[\w ,:"'\\[\]{}é]{0,8}$/),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
  }));
  const given = (data) => readObservation(`observed 0 ${JSON.stringify({ printed: '', value: data })}`)[1].value;
  const property = fc.property(value, (data) => {
    const claim = { kind: 'result', text: JSON.stringify(data), form: 'exact' };
    expect(matchValue(claim, given(data), OPTIONS)).toBe('same');
    expect(matchValue(claim, given([data, data, 0, 0]), OPTIONS)).not.toBe('same');
  });
  await fc.assert(property, RUNS);
});

test('any claim can be compared with any value and any output, and matches its own text', async () => {
  const property = fc.property(textsOf(VALUES), textsOf(VALUES), (text, other) => {
    const claim = { kind: 'result', text, form: 'marked' };
    const matches = [
      matchPrinted(claim, other, OPTIONS),
      matchValue(claim, wholeValue(`[${other}]`) ?? { kind: 'none' }, OPTIONS),
    ];
    expect(['same', 'unread', 'unsure', 'unlike', 'differs']).toEqual(expect.arrayContaining(matches));
    expect(matchPrinted(claim, text, OPTIONS)).toBe('same');
  });
  await fc.assert(property, RUNS);
});
