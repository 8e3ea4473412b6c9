import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareOutput, comparisonFor } from './compare.ts';

const KATTIS = { case_sensitive: false, float_tolerance: null, integers: 'numbers' };

test.for([
  ['1  2\r\n\n', '1 2', {}, true],
  ['0.5 0.25', '0.50 0.25', {}, true],
  ['0.3333333', '0.33333333', {}, true],
  ['12345.68', '12345.67', {}, false],
  ['0.334', '0.333', {}, false],
  ['1000000008', '1000000007', {}, false],
  ['11', '0011', {}, false],
  ['1.0', '1', {}, false],
  ['YES', 'yes', {}, false],
  ['0x10', '16.0', {}, false],
  ['', '0.0', {}, false],
  ['1 2', '1', {}, false],
  ['a\u00a0b', 'a b', {}, false],
  ['1 2', '1  2', { space_sensitive: true }, false],
  ['1\n', '1', { space_sensitive: true }, false],
  ['YES', 'yes', KATTIS, true],
  ['É', 'é', KATTIS, false],
  ['1.00', '1.0', KATTIS, false],
  ['1.05', '1', { ...KATTIS, absolute_tolerance: 0.1 }, true],
  ['105', '100', { ...KATTIS, absolute_tolerance: 0.1 }, false],
  ['105', '100', { ...KATTIS, relative_tolerance: 0.1 }, true],
  ['0.05', '0', { ...KATTIS, relative_tolerance: 0.1 }, false],
  ['nan', 'nan', { ...KATTIS, float_tolerance: 0.1 }, true],
  ['nan', '1.0', { ...KATTIS, float_tolerance: 0.1 }, false],
])('%j for the answer %j, with %j: %s', ([output, answer, comparison, matches]) => {
  expect(compareOutput(Buffer.from(output), Buffer.from(answer), comparison) === undefined).toBe(matches);
});

test('a difference is named by its line', () => {
  expect(compareOutput(Buffer.from('a b é'), Buffer.from('a\n\nb c\n'), {})).toBe(
    'Line 3 of the answer has "c", and the output has "é".',
  );
});

test('the innermost group has the say', () => {
  const compare = {
    case_sensitive: false,
    groups: { secret: { float_tolerance: 1 }, 'secret/a': { float_tolerance: 2 } },
  };
  expect(['sample/1', 'secret/ab/1', 'secret/a/1'].map((id) => comparisonFor(compare, id).float_tolerance)).toEqual([
    undefined,
    1,
    2,
  ]);
});

const forAll = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
const name = fc.stringMatching(/^[a-z]\w{0,8}$/);

test('an output matches itself in any spacing, and not with a token changed, dropped or added', async () => {
  const token = fc.oneof(name, fc.bigInt().map(String), fc.double().map(String));
  const space = fc.constantFrom(' ', '\n', '\r\n', ' \t');
  await forAll(fc.array(token, { minLength: 1 }), space, fc.nat(), (tokens, gap, place) => {
    const differs = (output) => !!compareOutput(Buffer.from(output.join(gap) + gap), Buffer.from(tokens.join(' ')), {});
    const at = place % tokens.length;
    const outputs = [tokens, tokens.with(at, `${tokens[at]}?`), tokens.toSpliced(at, 1), [...tokens, '0']];
    expect(outputs.map(differs)).toEqual([false, true, true, true]);
  });
});

test('a token of a million digits is compared', () => {
  expect(compareOutput(Buffer.from(`${'1'.repeat(1e6)}x`), Buffer.from('1.5'), {})).toContain('the output has "111');
});
