import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { exgen } from '@exgen/testing/cli';
import { EXERCISE, ROOT, read, scratch, within, write } from '@exgen/testing/files';
import { repository } from '@exgen/testing/git';
import { needs, needsDependencies } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { JS, LAYOUTS, PLAIN, PY, README } from '../../../packages/exercise/src/fixtures/layouts.ts';

async function check(folder, checks = 'complete,solution-passes,starter-fails') {
  const { code, stdout } = await exgen(folder, `check . --json --isolation none --only ${checks}`);
  const { exercises } = JSON.parse(stdout);
  const byPath = (describe) => Object.fromEntries(exercises.map((each) => [each.path, describe(each)]));
  return {
    code,
    verdicts: byPath(({ refused, message, verdict }) => (refused ? message : verdict)),
    results: byPath((each) => each),
  };
}

test('each exercise of a course gets a verdict of its own, or a refusal', async (context) => {
  await needs(context, 'pytest');
  const folder = scratch({
    ...within('copied-tests', LAYOUTS['a starter in place, and a solution with its own copy of the tests']),
    ...within('nested-tests', LAYOUTS['tests within the code']),
    ...within('shared', LAYOUTS['a shared conftest.py, helper and data']),
    ...within('linked', PLAIN),
    ...within('starter-only', { 'README.md': README, 'fence.py': PY.stub, 'test_fence.py': PY.test() }),
    ...within('passed-over', { 'question.html': README, 'tests/test.py': PY.test() }),
    ...within('unplaced', { ...PLAIN, 'tests/test_fence.py': PY.test('import course_tools\nfrom fence import posts') }),
  });
  symlinkSync('README.md', join(folder, 'linked/index.md'));
  expect(await check(folder)).toMatchObject({
    code: 2,
    verdicts: {
      'copied-tests': 'accepted',
      'nested-tests': 'accepted',
      'shared/week1/fence': 'accepted',
      linked: 'accepted',
      'starter-only': expect.stringContaining('There is no solution'),
      'passed-over': expect.stringContaining('There is no solution'),
      unplaced: expect.stringMatching(/test_fence.py:1: .*course_tools.*solution for the solution.*"shared"/),
    },
  });
});

test('a module is built with what its parent pom declares', async (context) => {
  await needsDependencies(context, join(ROOT, 'examples/exercises/maven-java'));
  const [dependencies] = /<dependencies>.*<\/dependencies>/s.exec(
    read(ROOT, 'examples/exercises/maven-java/tests/pom.xml'),
  );
  const files = LAYOUTS['a parent pom'];
  const folder = scratch({
    ...files,
    'pom.xml': files['pom.xml'].replace(/<dependencies>.*<\/dependencies>/, dependencies),
  });
  expect((await check(join(folder, 'fence'), 'solution-passes')).verdicts).toEqual({ '.': 'accepted' });
});

test('a finding in a joined statement names the file and line that it came from', async () => {
  const folder = scratch({
    '.docs/introduction.md': '# Introduction\n\nFences are made of panels.\n',
    '.docs/instructions.md': '\n# Instructions\n\nWrite `posts(panels)`. `posts(3)` returns `5`.\n',
    '.meta/config.json':
      '{ "files": { "solution": ["fence.js"], "test": ["fence.spec.js"], "exemplar": [".meta/exemplar.js"] } }',
    '.meta/exemplar.js': 'export const posts = (panels) => panels + 1;\n',
    'fence.js': 'export const posts = (panels) => {};\n',
    'fence.spec.js': JS.test('').replace(/.*/, "import { posts } from './fence';"),
  });
  const { results } = await check(folder, 'examples-hold');
  expect(results['.'].checks[0].findings).toMatchObject([{ file: '.docs/instructions.md', line: 4 }]);
});

test('an exercise that Exercism calls a refactoring may have a starter that passes', async () => {
  const exercise = (blurb) => ({
    '.docs/instructions.md': 'Tidy `posts`.\n',
    '.meta/config.json': JSON.stringify({
      blurb,
      files: { solution: ['fence.js'], test: ['fence.spec.js'], example: ['.meta/proof.ci.js'] },
    }),
    '.meta/proof.ci.js': 'export const posts = (panels) => panels + 1;\n',
    'fence.js': 'export const posts = (p) => 2 + p - 1;\n',
    'fence.spec.js': "import { posts } from './fence';\ntest('one', () => expect(posts(1)).toBe(2));\n",
  });
  const folder = scratch({
    ...within('tidy', exercise('Refactor a fence.')),
    ...within('done', exercise('Count posts.')),
  });
  expect((await check(folder, 'starter-fails')).verdicts).toEqual({ tidy: 'accepted', done: 'rejected' });
});

test('waivers go down to one finding, and a refactoring exercise has a starter that passes', async () => {
  const solved = { ...EXERCISE, 'starter/double.js': EXERCISE['solution/double.js'] };
  const misstated = {
    ...EXERCISE,
    'statement.md': '# Double\n\n`double(1)` returns `3`.\n\n`double(2)` returns `5`.\n',
  };
  const folder = scratch({
    ...within('refactor', solved),
    ...within('unfinished', EXERCISE),
    ...within('own-waiver', { ...solved, 'exgen.yaml': 'starter_passes: true' }),
    ...within('one', misstated),
    ...within('both', misstated),
    ...within('broken', { ...EXERCISE, 'solution/double.js': EXERCISE['starter/double.js'] }),
    'exgen.yaml': `
exercises: [{ path: "{refactor,unfinished}", starter_passes: true }]
waivers:
  - { exercise: [one, both], check: examples-hold, file: statement.md, line: 3, reason: A riddle }
  - { exercise: both, check: examples-hold, finding: double(2), reason: Another }
  - { exercise: refactor, check: examples-hold, reason: Stale }
  - { exercise: broken, check: solution-passes, reason: Later }
`,
  });
  const { verdicts, results } = await check(folder, 'solution-passes,starter-fails,examples-hold,accepts-alternatives');
  expect(verdicts).toEqual({
    refactor: 'accepted',
    unfinished: 'rejected',
    'own-waiver': 'rejected',
    one: 'rejected',
    both: 'accepted',
    broken: 'error',
  });
  expect(results.one.checks.find(({ id }) => id === 'examples-hold').findings).toMatchObject([{ line: 5 }]);
  expect(results.both.notes).toEqual([
    'waived 1 finding of examples-hold: A riddle',
    'waived 1 finding of examples-hold: Another',
  ]);
  write(folder, { 'exgen.yaml': 'waivers: [{ check: no-leek, reason: x }]' });
  expect(await exgen(folder, 'check one --only complete')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/exgen.yaml:1: .*"no-leak"/),
  });
});

test('strengthen writes beside the tests of a repository whose solution is on a branch', async (context) => {
  await needs(context, 'pytest');
  const tests =
    'from fee import fee\n\n\ndef test_young():\n    assert fee(5) == 1\n\n\ndef test_old():\n    assert fee(40) == 2\n';
  const folder = repository(
    {
      'README.md': '# Fees\n\n`fee(age)` is 1 under 18, and else 2.\n\n`fee(3)` returns `1`.\n',
      'pytest.ini': '[pytest]\npythonpath = lib\n',
      'lib/fee.py': 'def fee(age):\n    pass\n',
      '.github/test/test_fee.py': tests,
    },
    { solution: { 'lib/fee.py': 'def fee(age):\n    return 1 if age < 18 else 2\n' } },
  );
  expect((await exgen(folder, 'init --course')).code).toBe(0);
  expect(read(folder, 'exgen.yaml')).toContain('branch: solution');
  const [{ files }] = JSON.parse(
    (await exgen(folder, 'strengthen . --write --json --isolation none')).stdout,
  ).exercises;
  expect(files.map(({ path }) => path)).toEqual([expect.stringMatching(/^\.github\/test\/\w+\.py$/)]);
  expect(read(folder, files[0].path)).toContain('fee(18) == 2');
  expect(read(folder, files[0].path).match(/^from .*/gm)).toEqual(['from fee import fee']);
  const { status, total } = JSON.parse((await exgen(folder, 'test . --json --isolation none')).stdout);
  expect([status, total > 2]).toEqual(['passed', true]);
});

test('strengthen names its file for the exercise in a shared folder of tests, and leaves out what is waived', async () => {
  const tests =
    "import { fee } from '../labs/fee/fee.js';\ntest('a', () => expect([fee(5), fee(40)]).toEqual([1, 2]));\n";
  const folder = scratch({
    'labs/fee/README.md': '# Fees\n\n`fee(age)` is 1 under 18, and else 2.\n',
    'labs/fee/fee.js': 'export function fee(age) {}\n',
    'solutions/fee.js': 'export function fee(age) {\n  return age < 18 ? 1 : 2;\n}\n',
    'tests/fee.test.js': tests,
    'exgen.yaml': 'tests: /tests/{name}.test.js\nwaivers: [{ check: kills-mutants, finding: fee(17), reason: Later }]',
  });
  const strengthen = async () =>
    JSON.parse((await exgen(folder, 'strengthen . --write --json --isolation none')).stdout).exercises;
  expect(await strengthen()).toMatchObject([{ status: 'strengthened' }]);
  const written = read(folder, 'tests/fee_strengthened.test.js');
  expect(written).toMatch(/'..\/labs\/fee\/fee.js'.*fee\(18\)/s);
  expect(written).not.toContain('fee(17)');
  expect(await strengthen()).toMatchObject([{ status: 'unchanged' }]);
});
