import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatProblem } from '@exgen/protocol';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { loadDataset, readHiddenTests, readReferences } from './index.ts';

const PARQUET = readFileSync(join(import.meta.dirname, 'fixtures/codecontests.parquet'));
const row = (id, input = '') => `${JSON.stringify({ id, brief: 'b', tests: { inputs: [input], outputs: [''] } })}\n`;

function load(files, name = '', options = {}) {
  const [path, problems] = [join(scratch(files), name), []];
  const { cases } = loadDataset({ path, ...options }, problems, { task: 'solution', needsTests: true }) ?? {};
  return { cases, ids: cases?.map(({ id }) => id), problems: problems.map(formatProblem).join('\n') };
}

test('Parquet is read across its groups of rows, with nested lists and exact integers', () => {
  const { cases, ids } = load({ 'd.parquet': PARQUET }, 'd.parquet');
  expect([ids, cases[1].memory_limit_bytes]).toEqual([['Add', 'Add (2)'], '9007199254740993']);
  expect(readHiddenTests(cases[1]).tests.map(({ input }) => input)).toEqual(['1 2\n', '6 1\n']);
  expect(readReferences(cases[1]).map(({ program }) => program)).toEqual(['three', 'cpp']);
});

test.for([
  ['d.parquet', PARQUET.subarray(0, -20), 'cannot be read as Parquet'],
  ['d.parquet', 'version https://git-lfs.github.com/spec/v1\n', 'git lfs pull'],
  ['d.jsonl.gz', gzipSync(row('a') + row('b')).subarray(0, -4), 'cut short'],
])('%s that was not downloaded whole is refused (%#)', ([name, content, cause]) => {
  expect(load({ [name]: content }, name).problems).toContain(cause);
});

test('a folder of shards is one dataset, in their order, and of one split', () => {
  const files = {
    'README.md': '',
    'dataset_infos.json': '{}',
    'data/test-10.jsonl': row('c'),
    'data/test-2.jsonl.gz': Buffer.concat([gzipSync(row('a')), gzipSync(row('b'))]),
    'data/train-1.jsonl': row('d'),
  };
  expect(load(files).problems).toContain('It has the splits test');
  expect(load(files, '', { split: 'test' }).ids).toEqual(['a', 'b', 'c']);
  expect(load(files, '', { split: 'test', limit: 1 }).ids).toEqual(['a']);
});

test('the tests of a large file stay on the disk until they are read', () => {
  const inputs = [...'aébc'].map((letter) => letter.repeat(5 * 2 ** 20));
  const { cases } = load({ 'd.jsonl': inputs.map((input, at) => row(at, input)).join('') }, 'd.jsonl');
  expect(Object.getOwnPropertyDescriptor(cases[3], 'tests')).not.toHaveProperty('value');
  expect(cases.map((each, at) => readHiddenTests(each).tests[0].input === inputs[at])).not.toContain(false);
});
