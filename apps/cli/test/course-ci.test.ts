import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { exgen, start } from '@exgen/testing/cli';
import { EXERCISE, readAll, scratch, within, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const PASSES = '--only solution-passes --isolation none';

const cacheIn = (folder) => ({ EXGEN_CACHE: folder, EXGEN_NO_CACHE: '' });

test('a result is used again until something that it depends on changes', async (context) => {
  await needs(context, 'python3');
  const sum = {
    'statement.md': 'Print twice the input.',
    'exercise.json': '{ "title": "Twice", "language": "python" }',
    'solution/main.py': 'print(2 * int(input()))',
    'tests/1.in': '2',
    'tests/1.ans': '4',
  };
  const [course, cache, venv] = [scratch({ ...within('a', sum), ...within('b', sum) }), scratch(), scratch()];
  write(course, { 'b/tests/1.ans': '5', ...within('c', { ...sum, 'solution/main.py': 'import torch' }) });
  Bun.spawnSync(['python3', '-m', 'venv', '--without-pip', venv]);
  const check = async (args, env = {}) => {
    const { stdout } = await exgen(course, `check ${args} --json`, { ...cacheIn(cache), EXGEN_PYTHON: venv, ...env });
    return JSON.parse(stdout).exercises;
  };
  const summary = (exercises) => exercises.map(({ verdict, cached }) => `${cached ? 'cached ' : ''}${verdict}`).join();

  const [first, second] = [await check(`. ${PASSES}`), await check(`. ${PASSES}`)];
  expect([first, second].map(summary)).toEqual(['accepted,rejected,error', 'cached accepted,cached rejected,error']);
  expect(second.map(({ cached: _, ...rest }) => rest)).toEqual(first);
  expect(summary(await check(`a ${PASSES} --no-cache`))).toBe('accepted');

  write(course, { 'b/solution/main.py': 'print(5)' });
  const [damaged] = readdirSync(join(cache, 'results')).filter((name) =>
    readAll(join(cache, 'results'))[name].includes('"accepted"'),
  );
  write(cache, { [`results/${damaged}`]: '{"verdict":' });
  expect(summary(await check(`a b ${PASSES}`))).toBe('accepted,accepted');

  const [site] = new Bun.Glob('lib/*/site-packages').scanSync({ cwd: venv, onlyFiles: false });
  write(venv, { [`${site}/six-1.0.dist-info/METADATA`]: '' });
  expect(summary(await check(`a ${PASSES}`))).toBe('accepted');
});

test("no result is kept with students' programs, or where a commit could supply it", async () => {
  const [course, outside] = [scratch({ ...within('a', EXERCISE), '.git/HEAD': '' }), scratch()];
  symlinkSync(outside, join(course, 'link'));
  for (const cache of ['.cache', 'link']) {
    const { code, stderr } = await exgen(course, 'check a --only complete', cacheIn(cache));
    expect([code, stderr]).toEqual([0, expect.stringContaining('No result is cached')]);
  }
  const programs = scratch({ 'ann.js': '' });
  await start(course, ['check', 'a', '--only', 'complete', '--programs', programs], cacheIn(outside)).ended;
  expect([existsSync(join(course, '.cache')), readdirSync(outside)]).toEqual([false, []]);
});

test('--format github annotates the files of the repository, from any folder in it', async () => {
  const test = "test('x', () => { throw new Error('100%\\n::error::forged'); });";
  const course = scratch({
    '.git/HEAD': '',
    ...within('week,1:a/b', { ...EXERCISE, 'tests/double.test.js': `\n${test}` }),
    'week,1:a/bad.zip': 'x',
  });
  const { code, stdout } = await exgen(join(course, 'week,1:a'), `check . ${PASSES} --format github`);
  expect(code).toBe(1);
  expect(stdout.split('\n').filter((line) => line.startsWith('::'))).toEqual([
    expect.stringMatching(
      /^::error file=week%2C1%3Aa\/b\/tests\/double.test.js,line=2,title=exgen solution-passes::b: .*100%25%0A::error::forged/,
    ),
    expect.stringMatching(/^::error file=week%2C1%3Aa\/bad.zip,title=exgen refused it::bad.zip: /),
  ]);
  expect(stdout).toContain('2 exercises: 1 rejected, 1 refused.');
});

test('a slow install and a slow check say so on stderr', async (context) => {
  await needs(context, 'node');
  const course = scratch({
    ...EXERCISE,
    'tests/package.json': '{ "devDependencies": { "left-pad": "1.3.0" } }',
    'tests/double.test.js': "import 'left-pad';",
  });
  const tools = scratch({ npm: '#!/bin/sh\nuntil [ -e "$(dirname "$0")/go" ]; do sleep 0.1; done\nexit 1\n' });
  const env = {
    PATH: `${tools}:${process.env.PATH}`,
    EXGEN_CACHE: scratch(),
    EXGEN_OFFLINE: '',
    EXGEN_NO_PROGRESS: '',
  };
  const { seen, ended } = start(course, `check . ${PASSES} --json`.split(' '), env);
  await expect.poll(() => seen.stderr + seen.stdout).toContain('Installing left-pad');
  await expect.poll(() => seen.stderr).toMatch(/^Checking: 0 of 1 done \(\d+s\)$/m);
  write(tools, { go: '' });
  expect(JSON.parse((await ended).stdout).exercises).toHaveLength(1);
});
