import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { refusingNodeWording } from './engine-wording.ts';
import { OWN } from './own-packages.ts';

const { expect: jestExpect } = createRequire(import.meta.url)(OWN.expect);

function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return stripVTControlCharacters(error.message);
  }
}

test.for([
  [true, () => 'a'.repeat(-1), /Invalid count value/],
  [true, () => 'a'.repeat(-1), /count/],
  [true, () => new Array(-1), 'Invalid array length'],
  [true, () => new Date('x').toISOString(), 'Invalid time value'],
  [true, () => 1n / BigInt(0), 'Division by zero'],
  [true, () => decodeURIComponent('%'), 'URI malformed'],
  [true, () => JSON.parse('null').size, "Cannot read properties of null (reading 'size')"],
  [false, () => JSON.parse('null').size, 'A name is required'],
  [false, () => 1, 'Invalid count value'],
])('it is %s that %s and %s differ in the wording of the engine', ([isWording, call, expected]) => {
  const message = thrownBy(() => jestExpect(call).toThrow(expected));
  expect(!!refusingNodeWording({ mounts: [] }).absentPackage(message), message).toBe(isWording);
});
