import { postage } from './postage.ts';

test('lightest', () => expect(postage(1)).toBe(3));
test('last letter', () => expect(postage(100)).toBe(3));
test('first packet', () => expect(postage(101)).toBe(5));
test('last packet', () => expect(postage(2000)).toBe(5));
test('first parcel', () => expect(postage(2001)).toBe(9));
test('heaviest', () => expect(postage(30000)).toBe(9));
