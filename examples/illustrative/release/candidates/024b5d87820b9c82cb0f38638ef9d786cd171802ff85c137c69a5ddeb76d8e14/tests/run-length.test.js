import { encode } from './run-length.js';

test('no text', () => expect(encode('')).toBe(''));
test('single letters stay', () => expect(encode('abc')).toBe('abc'));
test('runs get their length', () => expect(encode('aaabcc')).toBe('3ab2c'));
test('a letter may come back', () => expect(encode('aabaa')).toBe('2ab2a'));
test('a long run', () => expect(encode('z'.repeat(12))).toBe('12z'));
