import { expect, test } from 'vitest';
import { KnownInputs } from './known.ts';
import { Random } from './random.ts';
import { redraw } from './redraw.ts';

test('an argument that is a list in one test and a map in another is drawn as what it is', () => {
  const one = { kind: 'number', value: 1 };
  const list = { kind: 'list', type: 'Array', items: [one, one] };
  const map = { kind: 'map', type: 'Object', entries: [[{ kind: 'text', value: 'a' }, one]] };
  const inputs = [list, map].map((term) => [{ kind: 'call', name: 'total', args: [term] }]);
  const constants = { numbers: [], texts: [], divisors: [], readsDigits: false };
  const material = { known: new KnownInputs(inputs), constants, random: new Random(1) };
  const drawn = (input) => Array.from({ length: 20 }, () => redraw(input, material)[0].args[0]);
  const kinds = (terms) => [...new Set(terms.map((term) => term?.kind))];
  expect(kinds(drawn(inputs[0]).flatMap(({ items }) => items))).toEqual(['number']);
  expect(kinds(drawn(inputs[1]).flatMap(({ entries }) => entries.map(([, value]) => value)))).toEqual(['number']);
});
