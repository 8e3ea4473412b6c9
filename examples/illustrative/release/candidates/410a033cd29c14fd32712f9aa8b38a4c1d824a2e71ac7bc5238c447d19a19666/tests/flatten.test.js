import { flatten } from './flatten.js';

test('an empty list', () => expect(flatten([])).toEqual([]));
test('a flat list', () => expect(flatten([1, 2])).toEqual([1, 2]));
test('one level', () => expect(flatten([[1], [2, 3]])).toEqual([1, 2, 3]));
test('any depth', () => expect(flatten([1, [2, [3]], 4])).toEqual([1, 2, 3, 4]));
test('empty lists vanish', () => expect(flatten([[], [[]], 'a'])).toEqual(['a']));
