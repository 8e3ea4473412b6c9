import { join } from 'node:path';
import { ROOT, scratch, within } from '@exgen/testing/files';
import { createTwoFilesPatch } from 'diff';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { match, scoreOf } from './score.ts';

const issue = (category, file, line, end_line = line) => ({ category, locations: [{ file, line, end_line }] });
const bench = (...args) =>
  execa(process.execPath, [join(ROOT, 'tools/bench/src/main.ts'), 'consistency', ...args], { reject: false });

test('a label is matched once, by the best overlap of its category in its own file', () => {
  const labels = [issue('name', 'solution/A.java', 3, 4), issue('visibility', 'statement.md', 9)];
  const found = [
    issue('name', 'solution/A.java', 4, 20),
    issue('name', 'solution/A.java', 4),
    issue('name', 'starter/A.java', 3, 4),
    issue('return-type', 'statement.md', 9),
    issue('visibility', 'statement.md', 10),
  ];
  const matching = match(found, labels);
  expect([matching.right, matching.missed]).toEqual([[found[1]], [labels[1]]]);
  expect(scoreOf([matching])).toEqual({ right: 1, wrong: 4, missed: 1, precision: 1 / 5, recall: 1 / 2, f1: 2 / 7 });
  expect(scoreOf([matching], 'return-type')).toMatchObject({ precision: 0, recall: null, f1: 0 });
});

test('the command applies each patch and scores the check', async () => {
  const source = 'class Lamp {\n  public int watts() { return 1; }\n}\n';
  const variant = (id, text, category) => ({
    [`variants/${id}/${id}.patch`]: createTwoFilesPatch(
      'a/solution/src/Lamp.java',
      'b/solution/src/Lamp.java',
      source,
      text,
    ),
    [`variants/${id}/${id}.json`]: JSON.stringify({
      issues: [
        {
          category,
          related_locations: [{ type: 'SOLUTION_REPOSITORY', file_path: 'src/Lamp.java', start_line: 2, end_line: 2 }],
        },
      ],
    }),
  });
  const folder = scratch(
    within('data/course/lamp', {
      'problem-statement.md': 'Write `public int watts()` in `Lamp`.',
      'template/src/Lamp.java': 'class Lamp {}',
      'solution/src/Lamp.java': source,
      'tests/test/LampTest.java': 'class LampTest {}',
      ...variant('001', source.replace('int', 'long'), 'METHOD_RETURN_TYPE_MISMATCH'),
      ...variant('002', source.replace('1', '2'), 'VISIBILITY_MISMATCH'),
    }),
  );
  expect(JSON.parse((await bench(folder, '--json')).stdout)).toMatchObject({
    total: { right: 1, wrong: 0, missed: 1, f1: 2 / 3 },
    originals: [{ id: 'lamp', status: 'pass' }],
  });
  expect((await bench(folder, '--verbose')).stdout).toMatch(
    /lamp\/002 missed visibility.*all +1 +0 +1 +1\.000 +0\.500 +0\.667/s,
  );
});

test('a folder that is no checkout is refused', async () => {
  expect(await bench(scratch())).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Name a checkout') });
});
