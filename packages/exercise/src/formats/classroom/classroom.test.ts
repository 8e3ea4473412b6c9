import { join } from 'node:path';
import { scratch, within, write } from '@exgen/testing/files';
import { git, repository } from '@exgen/testing/git';
import { expect, test } from 'vitest';
import { describeCourse, importFrom } from '../../fixtures/import-from.ts';
import { PY, README } from '../../fixtures/layouts.ts';

const TESTS = '.github/test/test_fence.py';
const STARTER = {
  'README.md': README,
  'assignment.md': 'A notebook as text.',
  'fence.py': PY.stub,
  'ends.py': 'ENDS = 1\n',
  [TESTS]: PY.test(),
  '.github/workflows/classroom.yml': 'name: Grading\n',
};
const SOLVED = { 'fence.py': PY.done, 'README.md': 'How it is solved.' };

test('the files that differ on the branch are the solution, also in a clone and from that branch', async () => {
  const folder = repository(STARTER, { solution: SOLVED, 'fix-typo': {} });
  const expected = { '.': `README.md | ends.py fence.py | ends.py fence.py<solution:fence.py | ${TESTS}` };
  expect(await describeCourse(folder)).toEqual(expected);
  const clone = scratch();
  git(clone, 'clone', folder, '.');
  const { format, text } = await importFrom(clone);
  expect([format, text('solution/fence.py'), text('statement.md')]).toEqual(['GitHub Classroom', PY.done, README]);
  git(clone, 'checkout', 'solution');
  expect(await describeCourse(clone)).toEqual({
    '.': `main:README.md | ends.py fence.py<main:fence.py | ends.py fence.py | ${TESTS}`,
  });
});

test("the branch's tests count where they add to the students'", async () => {
  const more = `${PY.test()}\n\ndef test_two():\n    assert posts(2) == 3\n`;
  const folder = repository(STARTER, { completed: { ...SOLVED, [TESTS]: more } });
  const { text, imported } = await importFrom(folder);
  expect(text(`tests/${TESTS}`)).toBe(more);
  expect(imported.inOriginal({ file: `tests/${TESTS}`, line: 13 })).toEqual({ file: `completed:${TESTS}`, line: 13 });
  write(folder, { [TESTS]: PY.test().replace('posts(1) == 2', 'posts(3) == 4') });
  expect((await importFrom(folder)).text(`tests/${TESTS}`)).toContain('posts(3) == 4');
});

test('a branch in doubt is refused until exgen.yaml names it, and one that solves nothing is no solution', async () => {
  const course = { ...within('a', STARTER), ...within('b', STARTER) };
  const folder = repository(course, { solution: within('a', SOLVED), solutions: {} });
  await expect(importFrom(folder)).rejects.toThrow(/Any of the branches solutions?, solutions? may have the solution/);
  write(folder, { 'exgen.yaml': 'solution: { branch: solution }' });
  expect((await importFrom(join(folder, 'a'))).text('solution/fence.py')).toBe(PY.done);
  await expect(importFrom(join(folder, 'b'))).rejects.toThrow('There is no solution');
});
