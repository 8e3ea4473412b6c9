import { rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { EXERCISE, scratch, within, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { selectExercises } from './select.ts';

const FILES = {
  ...within('week 1/a', EXERCISE),
  ...within('week 1/ab', EXERCISE),
  ...within('week 2/é', EXERCISE),
  'shared/data.txt': '',
  'notes/plan.md': '',
  'notes/slides.zip': 'not a zip file',
};

function makeCourse(more = {}) {
  const top = scratch({ ...FILES, ...more });
  symlinkSync('../../../shared/data.txt', join(top, 'week 2/é/tests/data.txt'));
  const git = (...args) =>
    expect(
      Bun.spawnSync(['git', '-c', 'user.name=t', '-c', 'user.email=t@example.org', ...args], { cwd: top }).success,
    ).toBe(true);
  const commit = () => [git('add', '.'), git('commit', '-m', 'x')];
  git('init', '-b', 'main');
  commit();
  return { top, git, commit, select: selectIn(top) };
}

const selectIn = (top) => async (paths, since) =>
  (
    await selectExercises(
      paths.map((path) => join(top, path)),
      {},
      since,
    )
  ).map(({ path }) => relative(top, path));

test('a file stands for each exercise that uses it, once', async (context) => {
  await needs(context, 'git');
  const { top, select } = makeCourse();
  expect(await select(['week 1/a/statement.md', 'week 1/a/tests/double.test.js', 'week 1/a'])).toEqual(['week 1/a']);
  expect(await select(['shared/data.txt'])).toEqual(['week 2/é']);
  expect(await select(['notes/plan.md'])).toEqual([]);
  rmSync(join(top, 'week 1/ab/starter'), { recursive: true });
  expect(await select(['week 1/ab/starter/double.js'])).toEqual(['week 1/ab']);
  await expect(select(['week 1/typo'])).rejects.toThrow('There is no file or folder');
  rmSync(join(top, 'notes'), { recursive: true });
  write(top, { 'exgen.yaml': '{}' });
  expect(await select(['exgen.yaml'])).toEqual(['week 1/a', 'week 1/ab', 'week 2/é']);
});

test('a file finds its exercise also outside a repository', async () => {
  const top = scratch({ ...FILES, 'week 1/a/tests/deep/er/and/deeper/x.txt': '' });
  expect(await selectIn(top)(['week 1/a/tests/deep/er/and/deeper/x.txt', 'shared/data.txt'])).toEqual(['week 1/a']);
  await expect(selectIn(top)(['week 1'], 'main')).rejects.toThrow('--since needs a git repository');
});

test('--since takes what the branch has changed, committed or not, and not what the base has', async (context) => {
  await needs(context, 'git');
  const { top, git, commit, select } = makeCourse();
  git('branch', 'topic');
  write(top, { 'week 1/ab/statement.md': 'Changed on main.' });
  commit();
  git('switch', 'topic');
  expect(await select(['.'], 'main')).toEqual([]);
  git('mv', 'week 1/a/starter/double.js', 'notes/double.js');
  commit();
  expect(await select(['.'], 'main')).toEqual(['week 1/a']);
  write(top, { 'week 2/é/tests/new.txt': '' });
  expect(await select(['.'], 'main')).toEqual(['week 1/a', 'week 2/é']);
  expect(await select(['week 2'], 'main')).toEqual(['week 2/é']);
  for (const ref of ['nowhere', '--output=x']) await expect(select(['.'], ref)).rejects.toThrow('has no commit');
});

test('a shared file stands only for the exercises that read it, also once it is deleted', async (context) => {
  await needs(context, 'git');
  const lab = (name) =>
    within(name, {
      'README.md': 'Write `twice`.',
      'twice.py': 'def twice(n): pass',
      'solution/twice.py': 'def twice(n): return 2 * n',
      'test_twice.py': 'from twice import twice\ndef test_a(): assert twice(2) == 4',
    });
  const { top, select } = makeCourse({
    ...lab('labs/a'),
    ...lab('labs/b'),
    'labs/conftest.py': '',
    'labs/plan.txt': '',
  });
  expect(await select(['labs/conftest.py'])).toEqual(['labs/a', 'labs/b']);
  expect(await select(['labs/plan.txt', 'labs/b/twice.py'])).toEqual(['labs/b']);
  rmSync(join(top, 'labs/conftest.py'));
  expect(await select(['.'], 'main')).toEqual(['labs/a', 'labs/b']);
});

test('--since does not take committed files for a repository, whose config git would obey', async (context) => {
  await needs(context, 'git');
  const { top, commit, select } = makeCourse({
    'week 1/exgen.yaml': '{}',
    'week 1/HEAD': 'ref: refs/heads/main\n',
    'week 1/config': '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = ..\n',
    'week 1/objects/keep': '',
    'week 1/refs/keep': '',
  });
  write(top, { 'week 1/a/statement.md': 'Changed.' });
  commit();
  await expect(select(['week 1'], 'main~')).rejects.toThrow('--since needs a git repository');
});

test('a changed file of a lone exercise that cannot be read is not passed', async (context) => {
  await needs(context, 'git');
  const top = scratch({ 'fence.py': '', 'test_fence.py': 'from fence import posts' });
  Bun.spawnSync(['git', 'init'], { cwd: top });
  const read = async () => Promise.all((await selectExercises([join(top, 'fence.py')], {})).map((each) => each.read()));
  await expect(read()).rejects.toThrow('no solution');
});

test('--since takes what a solution branch has got since that commit', async (context) => {
  await needs(context, 'git');
  const lab = (name) =>
    within(name, {
      'README.md': 'Write `twice`.',
      'twice.py': 'def twice(n): pass',
      'test_twice.py': 'from twice import twice\ndef test_a(): assert twice(2) == 4',
    });
  const top = scratch({ ...lab('a'), ...lab('b') });
  const git = (day, ...args) => {
    const env = { ...process.env, GIT_COMMITTER_DATE: `2024-01-0${day}T12:00:00Z` };
    const user = ['-c', 'user.name=t', '-c', 'user.email=t@example.org'];
    expect(Bun.spawnSync(['git', ...user, ...args], { cwd: top, env }).success).toBe(true);
  };
  const commit = (day, branch, files) => {
    git(day, 'switch', branch);
    write(top, files);
    git(day, 'commit', '--all', '--allow-empty', '-m', 'x');
    git(day, 'switch', 'main');
  };
  for (const args of ['init -b main', 'add .', 'commit -m x', 'branch solution']) git(1, ...args.split(' '));
  commit(2, 'solution', { 'a/twice.py': 'def twice(n): return 2 * n', 'b/twice.py': 'def twice(n): return n + n' });
  commit(3, 'main', {});
  expect(await selectIn(top)(['.'], 'main')).toEqual([]);
  commit(4, 'solution', { 'b/twice.py': 'def twice(n): return n' });
  expect(await selectIn(top)(['.'], 'main')).toEqual(['b']);
  expect(await selectIn(top)(['.'], 'main~')).toEqual(['a', 'b']);
});
