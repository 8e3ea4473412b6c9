import { isBalanced } from './brackets.js';

test('no brackets', () => expect(isBalanced('abc')).toBe(true));
test('nested pairs', () => expect(isBalanced('{f(a[0])}')).toBe(true));
test('crossed pairs', () => expect(isBalanced('([)]')).toBe(false));
test('one left open', () => expect(isBalanced('(()')).toBe(false));
test('one closed too often', () => expect(isBalanced('())')).toBe(false));
