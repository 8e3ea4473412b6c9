import { join } from 'node:path';
import { writeZip } from '@exgen/files';
import { EXERCISE, readAll, scratch, tree, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { replayAdapter } from './replay.ts';

async function replay(files, id, task = 'exercise', from = 'saved') {
  const folder = scratch(files);
  const request = { task, parameters: { from }, case: { id }, repetition: 1, output_dir: scratch() };
  const { status } = await replayAdapter.generate(request, { folder });
  return status === 'completed' ? readAll(request.output_dir) : status;
}

const ZIP = await writeZip(tree(EXERCISE));
const LONG = 'x'.repeat(300);

test.for([
  ['crème', within('saved/cre\u0300me', EXERCISE)],
  ['set 1/collatz', within('saved/Set 1/Collatz', EXERCISE)],
  ['Main.class', within('saved/Main.class', EXERCISE)],
  ['a', { 'saved/A.ZIP': ZIP }],
  ['a', { 'saved/a/1.ZIP': ZIP }],
])('the case %s is found as it was saved (%#)', async ([id, files]) => {
  expect(Object.keys(await replay(files, id)).sort()).toEqual(Object.keys(EXERCISE).sort());
});

test.for(['../other', '.', 'a/statement.md/b', LONG])('nothing is saved for the case %#', async (id) => {
  expect(await replay({ ...within('saved/a', EXERCISE), ...within('other', EXERCISE) }, id)).toBe('failed');
});

test('a file in place of the folder of exercises is a mistake of the config', () => {
  const folder = scratch({ 'all.zip': ZIP });
  expect(replayAdapter.review({ from: join(folder, 'all.zip') }, 'exercise', folder)).toMatchObject([{ key: 'from' }]);
});
