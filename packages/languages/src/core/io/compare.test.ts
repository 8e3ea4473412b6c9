import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareOutput, comparisonFor } from './compare.ts';

const KATTIS = { case_sensitive: false, space_sensitive: false, float_tolerance: null, integers: 'numbers' };
const TOKENS = comparisonFor('tokens', '');

test.for([
  ['1  2\r\n\n', '1 2', TOKENS, true],
  ['0.5\n0.25', '0.50 0.25', TOKENS, true],
  ['0.3333333', '0.33333333', TOKENS, true],
  ['12345.68', '12345.67', TOKENS, false],
  ['1000000008', '1000000007', TOKENS, false],
  ['  * \t\r\n***\r\n\n', '  *\n***', {}, true],
  ['* *** *****', '  *\n ***\n*****\n', {}, false],
  ['*\n***', ' *\n***', {}, false],
  ['* *', '*   *', {}, false],
  ['a\tb', 'a b', {}, false],
  ['1\n2 3 4', '1 2\n3 4', {}, false],
  ['a\nb', 'a\n\nb', {}, false],
  ['\na', 'a', {}, false],
  ['à', 'Å', {}, false],
  ['a\nB', 'A b', { case_sensitive: false }, false],
  ['a B', 'A b', { case_sensitive: false }, true],
  ['0', '0.0000009', {}, false],
  ['1.1', '1.10', {}, false],
  ['1.10', '1.1', {}, false],
  ['3.5', '3.50', {}, false],
  ['3.5', '3.50', { float_tolerance: 1e-9 }, true],
  ['10e9', '1e10', {}, false],
  ['123456789100.00', '123456789012.34', {}, false],
  ['1234567890123.46', '1234567890123.45', {}, false],
  ['3.3333333333333335', '3.33', {}, false],
  ['0.30000000000000004', '0.30', {}, false],
  ['x = 0.30000000000000004', 'x = 0.3', {}, true],
  ['0.3', '0.30000000000000004', {}, true],
  ['0.6000000000000001', '0.5999999999999999', {}, true],
  ['1234567.891235', '1234567.891234567', {}, false],
  ['0.3000001', '0.30000000000000004', {}, false],
  ['1.1102230246251565e-16', '0.0', {}, true],
  ['0.0', '6.62607015e-34', {}, false],
  ['-0.00', '0.00', {}, true],
  ['-0.01', '0.01', {}, false],
  ['0.3333333333', '0.333333', {}, true],
  ['0.5', '0.500000', {}, true],
  ['0.666666', '0.666667', {}, false],
  ['0.3333333', '0.33333333', {}, false],
  ['3.14159265358979311600', '3.14159265358979323846', {}, false],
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
  const say = (output, answer, comparison = {}) => compareOutput(Buffer.from(output), Buffer.from(answer), comparison);
  expect(say('a b é', 'a\n\nb c\n', TOKENS)).toBe('Line 3 of the answer has "c", and the output has "é".');
  expect(say('*\n**', '*\n **')).toBe('Line 2 of the answer has " **", and the output has "**".');
  expect(say(`${'1 '.repeat(99)}2 4`, `${'1 '.repeat(99)}3 4`)).toBe(
    'Line 1 of the answer has "... 3 4", and the output has "... 2 4".',
  );
  expect(say('a', 'a\nb')).toBe('The output ends where line 2 of the answer has "b".');
  expect(say('a\n\nb', 'a')).toBe('The output goes on after the answer, with "b".');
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

test('by tokens, an output matches itself in any spacing, and not with a token changed, dropped or added', async () => {
  const token = fc.oneof(name, fc.bigInt().map(String), fc.double().map(String));
  const space = fc.constantFrom(' ', '\n', '\r\n', ' \t');
  await forAll(fc.array(token, { minLength: 1 }), space, fc.nat(), (tokens, gap, place) => {
    const differs = (output) =>
      !!compareOutput(Buffer.from(output.join(gap) + gap), Buffer.from(tokens.join(' ')), TOKENS);
    const at = place % tokens.length;
    const outputs = [tokens, tokens.with(at, `${tokens[at]}?`), tokens.toSpliced(at, 1), [...tokens, '0']];
    expect(outputs.map(differs)).toEqual([false, true, true, true]);
  });
});

test('a token of a million digits is compared', () => {
  expect(compareOutput(Buffer.from(`${'1'.repeat(1e6)}x`), Buffer.from('1.5'), {})).toContain('the output has "111');
});
