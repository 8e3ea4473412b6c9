import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writeZip } from '@exgen/files';
import { EXERCISE, read, scratch, tree, within, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { describeCourse, importFrom } from '../fixtures/import-from.ts';
import { LAYOUTS, PLAIN, PY, README } from '../fixtures/layouts.ts';
import { draftCourse, exerciseAt, findExercises } from '../index.ts';

const DESCRIBED = {
  'exgen.yaml': `
exercises:
  - aufgaben/*
  - { path: aufgaben/b, starter: none, settings: { limits: { memory_mb: 99 } } }
statement: [/texte/vorab.txt, "/texte/{name}.txt"]
starter: geruest
solution: /geheim/{name}_v2.py
tests: pruefung
shared: werkzeug
exclude: [alt, geheim]
`,
  'aufgaben/README.md': 'Not an exercise.',
  'texte/vorab.txt': 'One\nTwo\n',
  'werkzeug/eins.py': 'ONE = 1\n',
  ...within('alt/c', PLAIN),
  ...Object.assign(
    {},
    ...['a', 'b'].map((name) => ({
      [`texte/${name}.txt`]: README,
      [`geheim/${name}_v2.py`]: `from eins import ONE\n${PY.done}`,
      [`aufgaben/${name}/pruefung/p.py`]: PY.test(),
    })),
  ),
  'aufgaben/a/geruest/fence.py': PY.stub,
};

test('exgen.yaml names exercises, their parts, shared files and what is excluded', async () => {
  const tests = 'pruefung/test_p.py<pruefung/p.py';
  const expected = {
    'aufgaben/a': `../../texte/vorab.txt | ../../werkzeug/eins.py geruest/fence.py | ../../werkzeug/eins.py fence.py<../../geheim/a_v2.py | ${tests}`,
    'aufgaben/b': `../../texte/vorab.txt |  | ../../werkzeug/eins.py fence.py<../../geheim/b_v2.py | ${tests}`,
  };
  const course = scratch(DESCRIBED);
  expect(await describeCourse(course)).toEqual(expected);
  const zipped = scratch({ 'c.zip': await writeZip(tree(within('c', DESCRIBED))) });
  expect(Object.values(await describeCourse(join(zipped, 'c.zip')))).toEqual(Object.values(expected));
  const { imported, settings } = await importFrom(join(course, 'aufgaben/b'));
  expect([[...imported.lacks], settings.limits]).toEqual([['starter'], { memory_mb: 99 }]);
  expect(imported.inOriginal({ file: 'statement.md', line: 6 })).toEqual({ file: '../../texte/b.txt', line: 3 });
});

test.for([
  ['exercise: a', /exgen.yaml:1: .*"exercises"/],
  ['exercises:\n  - a\n  - weak*', /exgen.yaml:3: No exercise matches "weak\*"/],
  ['waivers:\n  - { check: no-leak }', /exgen.yaml:2: .*reason/],
  ['waivers:\n  - { check: no-leak, exercise: b, reason: x }', /exgen.yaml:2: No exercise matches "b"/],
  ['solution: answers', /Nothing in the course matches answers, which is named as the solution/],
  ['solution: ../../elsewhere', /Nothing in the course matches/],
  ['solution: { branch: done }', /There is no git branch "done"/],
  ['shared: nowhere', /Nothing matches ..\/nowhere/],
])('the mistake in %j is named', async ([yaml, message]) => {
  const folder = scratch({ 'course/exgen.yaml': yaml, ...within('course/a', PLAIN), 'elsewhere/fence.py': PY.done });
  await expect(importFrom(join(folder, 'course'))).rejects.toThrow(message);
});

test("other markers may be the course's own", async () => {
  const { text } = await importFrom(
    scratch({
      'exgen.yaml': 'markers: ["<hide>", "</hide>"]',
      'README.md': README,
      'fence.py': 'def posts(panels):\n    # <hide>\n    return panels + 1\n    # </hide>\n    # STUB: return 0\n',
      'test_fence.py': PY.test(),
    }),
  );
  expect(text('starter/fence.py')).toBe('def posts(panels):\n    return 0\n');
});

test('no candidate has an exgen.yaml that counts', async () => {
  const lenient = { 'exgen.yaml': 'starter_passes: true\nstatement: none\nwaivers: [{ check: complete, reason: x }]' };
  const folder = scratch({
    ...within('bundle', { ...EXERCISE, ...lenient }),
    ...within('loose', { ...PLAIN, ...lenient }),
  });
  const candidate = await (await exerciseAt(join(folder, 'loose'))).read();
  expect([candidate.rules, candidate.lacks.size, candidate.bundle.has('statement.md')]).toEqual([undefined, 0, true]);
  const { imported } = await importFrom(join(folder, 'bundle'));
  expect([imported.rules, imported.notes]).toEqual([undefined, [expect.stringContaining('is not read')]]);
  expect((await describeCourse(folder)).loose).toContain('counts only if this folder is named');
});

test('links within the course are read, and no others', async () => {
  const { 'README.md': _, ...unstated } = PLAIN;
  const folder = scratch({
    'secret.md': 'private',
    ...within('course', { 'exgen.yaml': '', 'texts/a.md': README, '.env': 'KEY=1' }),
    ...Object.assign({}, ...['a', 'b', 'c'].map((name) => within(`course/${name}`, unstated))),
  });
  symlinkSync('../texts/a.md', join(folder, 'course/a/README.md'));
  symlinkSync('README.md', join(folder, 'course/a/index.md'));
  symlinkSync('../../secret.md', join(folder, 'course/b/README.md'));
  symlinkSync('../.env', join(folder, 'course/c/README.md'));
  symlinkSync('a', join(folder, 'course/current'));
  symlinkSync('.', join(folder, 'course/loop'));
  expect(await describeCourse(join(folder, 'course'))).toEqual({
    a: 'README.md | starter/fence.py | solution/fence.py | tests/test_fence.py',
    b: 'README.md is a link to a place outside.',
    c: 'README.md is a link to a place outside.',
  });
  expect((await importFrom(join(folder, 'course/a'))).text('statement.md')).toBe(README);
});

test('with the exgen.yaml that is written for it, every layout reads as it did without', async () => {
  for (const files of Object.values(LAYOUTS)) {
    const course = scratch(files);
    const before = await describeCourse(course);
    expect((await draftCourse(course)).exercises).toEqual(Object.keys(before));
    expect(await describeCourse(course)).toEqual(before);
  }
});

test('a draft has patterns, says what exercises lack, and hides no refusal', async () => {
  const course = scratch(LAYOUTS['solutions and tests in trees of their own']);
  write(course, {
    ...within('extra/free', { 'README.md': README, 'solution.py': PY.done, 'test_fence.py': PY.test() }),
    ...within('extra/open', { 'README.md': README, 'fence.py': PY.stub, 'test_fence.py': PY.test() }),
  });
  expect(await draftCourse(course)).toMatchObject({
    lacking: [{ path: 'extra/free', parts: ['starter'] }],
    refused: [{ path: 'extra/open' }],
  });
  expect(parse(read(course, 'exgen.yaml'))).toEqual({
    exercises: [
      { path: 'exercises/*', statement: 'README.md', solution: '/solutions/{name}' },
      { path: 'extra/free', statement: 'README.md', starter: 'none' },
    ],
  });
  expect((await findExercises(course)).length).toBe(4);
  await expect(draftCourse(course)).rejects.toThrow('exists already');
});

test("an exercise cannot ask for the course's credentials", async () => {
  const course = scratch({ '.env': 'KEY=1', 'exgen.yaml': 'shared: [.env]', ...within('a', PLAIN) });
  expect((await describeCourse(course)).a).toContain('Nothing matches');
});
