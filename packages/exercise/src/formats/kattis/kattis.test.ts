import { textOf } from '@exgen/files';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readOneExercise } from '../../find.ts';

const NEW = 'problem_format_version: 2025-09\nname: T\n';

async function read(files) {
  const base = { 'problem.yaml': NEW, 'data/secret/1.in': '', 'data/secret/1.ans': '', 'submissions/accepted/z.c': '' };
  const imported = await readOneExercise(scratch({ ...base, ...files }));
  const text = (path) => textOf(imported.bundle, path);
  return { imported, text, settings: JSON.parse(text('exercise.json')) };
}

test('constants are filled in as they were typed, and never into test data', async () => {
  const { text, settings } = await read({
    'problem.yaml': `${NEW}constants: { one: 1.0, eps: 1e-3, most: { value: 5000, tex: "5\\\\,000" } }`,
    'statement/problem.en.tex': 'Up to \\constant{most.tex}, {{one}}.',
    'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, {{eps}}]\nargs: [007, 1e-6]',
    'data/secret/1.in': '{{one}}',
    'submissions/accepted/z.c': '{{one}} {{most}} {{most.value}} {{0}}',
  });
  expect(['statement.md', 'solution/z.c', 'tests/secret/1.in'].map(text)).toEqual([
    'Up to 5\\,000, {{one}}.',
    '1.0 5000 5000 {{0}}',
    '{{one}}',
  ]);
  expect(settings).toMatchObject({
    compare: { groups: { secret: { float_tolerance: 0.001 } } },
    test_args: { secret: ['007', '1e-6'] },
  });
});

test('the language and the entry point of a submission', async () => {
  const { imported, settings } = await read({
    'submissions/accepted/doc.py3': '"""Read n, and\nprint twice its value."""\nprint (1)',
    'submissions/accepted/old.py': 'print "a"',
    'submissions/accepted/told.py': 'print(1)',
    'submissions/accepted/two/a/Start.java': '',
    'submissions/submissions.yaml':
      'accepted/told.py: { language: python2 }\naccepted/two: { entrypoint: a.Start }\naccepted/*.c: { model_solution: true }',
  });
  expect(settings.language).toBe('c');
  expect(settings.programs).toEqual([
    { path: 'programs/accepted/doc.py', expect: 'accepted', language: 'python' },
    { path: 'programs/accepted/two', expect: 'accepted', language: 'java', main: 'Start.java' },
  ]);
  expect(imported.originOf('programs/accepted/doc.py')).toBe('submissions/accepted/doc.py3');
  expect(imported.notes[0]).toContain('accepted/old.py, accepted/told.py');
});

test.for([
  [{ '.timelimit': '0.3\r\n' }, 0.3, 2048],
  [{ 'domjudge-problem.ini': "name = T\ntimelimit='2'" }, 2, 2048],
  [{ 'problem.yaml': `${NEW}limits: { time_limit: 4, memory: 64 }`, '.timelimit': '1' }, 4, 64],
])('the limits of %j', async ([files, seconds, memoryMb]) => {
  const { settings, imported } = await read(files);
  expect([settings.limits.seconds, imported.contest]).toEqual([seconds, { memoryMb }]);
});

test.for([
  ['static_validator/v.py', '', 'static validators'],
  ['output_validator/v.py', '#!/usr/bin/python2', 'output validators in this language'],
])('%s is refused by name', async ([path, text, message]) => {
  await expect(read({ [path]: text })).rejects.toThrow(message);
});
