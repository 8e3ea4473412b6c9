import { readObservation } from '@exgen/languages';
import { expect, test } from 'vitest';
import { matchValue } from './claimed.ts';

test.for([
  ['2', '2.0', 'same'],
  ['2', '2.4', 'differs'],
  ['0.3', '0.30000000000000004', 'same'],
  ['0.67', '0.6666', 'same'],
  ['0.66', '0.6666', 'unsure'],
  ['0.66...', '0.6666', 'same'],
  ['0.65', '0.6666', 'differs'],
  ['1e-12', '3e-12', 'differs'],
  ['9007199254740993', '9007199254740992', 'differs'],
  ['0xff', '255', 'same'],
  ['1,000', '1000', 'same'],
  ['5L', '5', 'same'],
  ["float('inf')", '{"number":"Infinity"}', 'same'],
  ['True', 'true', 'same'],
  ['None', '0', 'differs'],
  ["'a b'", '"a b"', 'same'],
  ["'a b'", '"a  b"', 'differs'],
  ['"a\\n"', '"a\\n"', 'same'],
  ['"a...z"', '"abz"', 'same'],
  ['12', '"12"', 'same'],
  ['(1, 2)', '[1,2]', 'same'],
  ['{1, 2}', '[2,1]', 'differs'],
  ['[1, 2]', '{"set":[2,1]}', 'same'],
  ['[1, 1]', '{"set":[2,1]}', 'differs'],
  ['[1, ..., 4]', '[1,2,3,4]', 'same'],
  ['[1, ..., 3]', '[1,2,3,4]', 'differs'],
  ['List.of("a")', '["a"]', 'same'],
  ['new int[]{1}', '[2]', 'differs'],
  ['{b=2, a=1}', '{"map":[["a",1],["b",2]]}', 'same'],
  ['{"a": 1}', '{"map":[["a",1],["b",2]]}', 'differs'],
  ['{"a": 1, ...}', '{"map":[["a",1],["b",2]]}', 'same'],
  ['[1]', '1', 'unlike'],
  ['the sum', '3', 'unread'],
  ['['.repeat(5000), '3', 'unread'],
])('a written value against a given one: %#', ([text, json, match]) => {
  const [, { value }] = readObservation(`observed 0 {"printed":"","value":${json}}`);
  expect(matchValue({ kind: 'result', text, form: 'marked', trust: 'sure' }, value, { isInSource: () => false })).toBe(
    match,
  );
});
