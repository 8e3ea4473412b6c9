import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { describeFiles } from '../catalogue.ts';
import { FILES, METADATA_FILES } from '../contents.ts';
import { dictionary } from './dictionary.ts';

const rows = parse(dictionary(describeFiles(new Map(Object.values(FILES).map((file) => [file, ''])))), {
  columns: true,
});

test('every field of every data file has a type and a description', () => {
  const described = new Set(rows.map(({ file }) => file));
  expect(Object.values(FILES).filter((file) => !described.has(file))).toEqual([...METADATA_FILES, 'SHA256SUMS']);
  const lacking = rows.filter(({ type, description }) => !type || !description);
  expect(lacking.map(({ file, field }) => `${file} ${field}: give it .describe() in packages/protocol`)).toEqual([]);
});

test('it reaches into lists and nullable objects', () => {
  const row = (file, field) => rows.find((each) => each.file === file && each.field === field);
  expect(row('evaluations.jsonl', 'checks[].findings[].line')).toMatchObject({
    type: 'integer or null',
    required: 'false',
  });
  expect(row('evaluations.jsonl', 'checks[].status')).toMatchObject({
    values: 'pass, fail, warn, skip',
    required: 'true',
  });
  expect(row('release.json', 'calibration.corpus')).toMatchObject({ type: 'string' });
});
