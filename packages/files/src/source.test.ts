import { join } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { scratch } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonParts, parseExactJson, parseJsonSource, parseSource, parseTable, readSource } from './index.ts';

const SEEDED = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24, size: 'max' });
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'ab"\\,:[]{} é\n') });

describe('YAML and JSON', () => {
  test.for([
    ['a: 1\na: 2\n', /f:2: .*unique/],
    ['a:\n\tb: 1\n', /f:2: .*Indent with spaces/],
    ['a: 1\nb: .inf\n', /f:2: b is not a finite number/],
    ['{"a": "\\ud800"}', /unpaired Unicode surrogate/],
    ['{"\\ud800": 1}', /unpaired Unicode surrogate/],
    ['{"a": {"b": 1},\n"b": 1,\n"\\u0061": 2}', /f:3: The key "a" is given twice/],
    ['a: 1\nb: [*.py]\n', /f:2: \*.py is an alias/],
    ['a: &x [*x]\n', /nest more than 64/],
    [`${'['.repeat(100)}${']'.repeat(100)}`, /nest more than 64/],
  ])('%j is refused with its place', ([text, message]) => {
    expect(() => readSource(join(scratch({ f: text }), 'f'))).toThrow(message);
  });

  test.for([
    ['[x]', 9, 'An anchor is used more than 10,000 times'],
    ['[]', 9, 'Aliases add more than 256 MiB'],
    ['x'.repeat(2 ** 16), 4, 'Aliases add more than 256 MiB'],
  ])('aliases cannot expand without bound: %#', ([first, length, message]) => {
    const levels = Array.from({ length }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(8).fill(`*l${n}`)}]`);
    expect(() => parseSource([`l0: &l0 ${first}`, ...levels].join('\n'), 'f')).toThrow(message);
  });

  test('a number is found as it was typed, also through a merge', () => {
    const { typed, lineOf } = parseSource('a: &a { v: 1.10 }\nb: &b { <<: *a }\nc: { <<: [*b], w: 007 }', 'f');
    expect([typed(['c', 'v']), lineOf(['c', 'v']), typed(['c', 'w'])]).toEqual(['1.10', 1, '007']);
  });
});

test.for([
  [
    'YAML',
    (text) => parseSource(text, 'f').lineOf(['a', 0]),
    ['a', ': ', '- ', '&a ', '*a', '<<', '!!set ', '? ', '|'],
  ],
  ['JSON', (text) => parseJsonSource(text, 'f')?.lineOf(['a', 0]), ['"a"', '"a":', '{"a":', '1', '1e999', '\\ud800']],
  ['a table', (text) => parseTable(`id,${text}`, 'f', ['id']), ['id', ';', '\t', 'x', '""']],
  ['exact JSON', (text) => jsonParts(text) && parseExactJson(text), ['"a"', ':', '-', '1', '.', 'NaN', '\\']],
])('any text is read as %s, or refused in words', async ([, read, pieces]) => {
  let accepted = 0;
  const failure = (text) => {
    try {
      if (read(text) !== undefined) accepted++;
    } catch (error) {
      return error instanceof ExgenError && error.problems.length > 0 ? undefined : error;
    }
  };
  await fc.assert(
    fc.property(textOf(...pieces, ...'[]{},"\n '), (text) => void expect(failure(text)).toBeUndefined()),
    { ...SEEDED, numRuns: 400, examples: [['{"a":1}']] },
  );
  expect(accepted).toBeGreaterThan(0);
});

test('in JSON, every part has the line and the typed form that the YAML parser finds', async () => {
  const long = '"'.repeat(300);
  const pathsIn = (value) =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])])
      : [];
  await fc.assert(
    fc.property(json, (value) => {
      const text = JSON.stringify({ [long]: [long, long], value, n: 1 }, null, 1).replace(/1\n}$/, '1.10\n}');
      const [own, yaml] = [parseJsonSource(text, 'f'), parseSource(`${text} # no JSON`, 'f')];
      const paths = [...pathsIn(own.value), ['value', 'absent', 0]];
      expect(paths.map(own.lineOf)).toEqual(paths.map(yaml.lineOf));
      expect(own.typed(['n'])).toBe('1.10');
    }),
    SEEDED,
  );
});
