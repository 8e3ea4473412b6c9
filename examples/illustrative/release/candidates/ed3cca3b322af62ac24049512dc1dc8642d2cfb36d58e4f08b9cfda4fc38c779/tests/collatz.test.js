import { collatzSteps } from './collatz.js';

test('1 needs no step', () => expect(collatzSteps(1)).toBe(0));
test('a power of two is only halved', () => expect(collatzSteps(16)).toBe(4));
test('odd numbers go up first', () => expect(collatzSteps(6)).toBe(8));
test('27 takes long', () => expect(collatzSteps(27)).toBe(111));
test('0 is refused', () => expect(() => collatzSteps(0)).toThrow(RangeError));
