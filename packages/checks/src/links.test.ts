import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { EXERCISE, scratch, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { checkPaths } from './paths.ts';

test('no path of the command line leaves the course through a link', async () => {
  const outside = scratch({ ...within('x', EXERCISE), 'brief.md': 'Private.' });
  const top = scratch({ 'exgen.yaml': '{}', ...within('a', EXERCISE), 'handed-in/one.js': '' });
  const at = (path) => join(top, path);
  symlinkSync(outside, at('out'));
  symlinkSync(join(outside, 'brief.md'), at('handed-in/two.js'));
  symlinkSync('a', at('alias'));
  const check = (path, options = {}) => checkPaths([path], { only: ['complete'], ...options }, () => {});
  for (const [path, options] of [
    [at('out')],
    [at('out/x')],
    [at('out/x/statement.md')],
    [at('a'), { brief: at('out/brief.md') }],
    [at('a'), { case: at('out/brief.md') }],
    [at('a'), { programs: at('out') }],
    [at('a'), { programs: at('handed-in') }],
    [at('a'), { solution: at('out/x/solution') }],
    [at('a'), { set: ['solver.model=m', `solver.batch=${at('out/new')}`] }],
  ])
    await expect(check(path, options), JSON.stringify([path, options])).rejects.toThrow('outside the course');
  for (const path of [at('alias'), join(outside, 'x')])
    expect(await check(path)).toMatchObject([{ verdict: 'accepted' }]);
});
