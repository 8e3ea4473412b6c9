// Runs the small exercises of fixtures/runners under exgen and under their real runner, and compares test by test.
// A case has the files of its `solution` and `tests`. Where the two may differ, `difference` names the rule of
// docs/languages.md, and `exgen` has the results that it changes.
import { read, scratch, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { findPython, openSuite } from './index.ts';
import { findPytest } from './python/packages.ts';

const casesOf = (runner) => Object.entries(parse(read(import.meta.dirname, `fixtures/runners/${runner}.yaml`)));

async function underExgen({ solution, tests }, settings) {
  const exercise = { settings: { title: 't', ...settings }, solution: tree(solution), tests: tree(tests) };
  await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  const run = await suite.run({ name: 'solution', files: exercise.solution, timeLimitMs: 30_000 });
  return {
    passes: run.status === 'passed',
    tests: Object.fromEntries(run.tests.map(({ id, status }) => [id, status])),
    causes: JSON.stringify([...run.diagnostics, ...run.tests.filter(({ message }) => message)]),
  };
}

function compare({ causes, ...ours }, real, { difference, exgen }) {
  if (!difference) return expect(ours, causes).toEqual(real);
  // A difference only ever takes a pass away.
  expect(real.passes).toBe(true);
  expect(ours.tests, causes).toEqual({ ...real.tests, ...exgen });
  expect(ours.tests).not.toEqual(real.tests);
  expect(Object.values(exgen)).not.toContain('passed');
}

describe('pytest', () => {
  const STATUSES = { PASSED: 'passed', SKIPPED: 'skipped', XFAIL: 'skipped' };

  test.for(casesOf('pytest'))('%s', async ([, each], context) => {
    await needs(context, 'pytest', 'sandbox');
    const python = await findPython();
    const [ours, { stdout, exitCode }] = await Promise.all([
      underExgen(each, { language: 'python' }),
      execa(python.executable, ['-B', '-m', 'pytest', '-vv', '--tb=no', ...(each.arguments ?? [])], {
        cwd: scratch({ ...each.solution, ...each.tests }),
        env: { PYTHONPATH: findPytest(python).path.join(':'), PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' },
        stdin: 'ignore',
        reject: false,
      }),
    ]);
    const tests = {};
    for (const [, id, word] of stdout.matchAll(/^(\S+::\S+) (?:<- \S+ )?([A-Z]+)/gm))
      tests[id] = STATUSES[word] ?? 'failed';
    for (const [, id] of stdout.matchAll(/^SUBFAILED.*? (\S+::\S+)/gm)) tests[id] = 'failed';
    compare(ours, { passes: exitCode === 0, tests }, each);
  });
});
