import { expect, test } from 'vitest';
import { changedTools, fetchedPackages, packageList } from './tools.ts';

test.for([
  [['b 1', 'a 1'], []],
  [['a 1', 'b 2'], [{ was: 'b 1', is: 'b 2' }]],
  [['a 1', 'b 1', 'c 1'], [{ was: 'no c 1', is: 'c 1' }]],
  [[], [{ was: 'a 1, b 1', is: 'none' }]],
])('the packages a 1 and b 1, beside %j', ([now, changes]) => {
  expect(changedTools(packageList('x', ['a 1', 'b 1']), packageList('x', now))).toMatchObject(changes);
});

test('exercises that pin different versions do not conflict, and a range that moves does', () => {
  const fetched = (declared, version) => fetchedPackages('x', [declared], [`a ${version}`]);
  expect(changedTools(fetched('a==1', 1), fetched('a==2', 2))).toEqual([]);
  expect(changedTools(fetched('a', 1), fetched('a', 2))).toMatchObject([{ was: 'a 1', is: 'a 2' }]);
});
