// Runs the small exercises of fixtures/runners under exgen and under their real runner, and compares test by test.
// A case has the files of its `solution` and `tests`. Where the two may differ, `difference` names the rule of
// docs/languages.md, and `exgen` has the results that it changes.
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT, read, scratch, tree, within } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { findPython, openSuite } from './index.ts';
import { findNode } from './javascript/node.ts';
import { installPackages } from './javascript/packages.ts';
import { defaultVitest } from './javascript/vitest.ts';
import { findPytest } from './python/packages.ts';

const casesOf = (runner) => Object.entries(parse(read(import.meta.dirname, `fixtures/runners/${runner}.yaml`)));

const packagesOf = (name) =>
  JSON.parse(read(import.meta.dirname, `fixtures/runners/packages/${name}/tests/package.json`)).devDependencies;

async function underExgen({ solution, tests }, settings) {
  const exercise = { settings: { title: 't', ...settings }, solution: tree(solution), tests: tree(tests) };
  await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  const run = await suite.run({ name: 'solution', files: exercise.solution, timeLimitMs: 30_000 });
  return {
    passes: run.status === 'passed',
    // Jest and Vitest report a failure of a whole file as such.
    tests: Object.fromEntries(
      run.tests.filter(({ id }) => !/::\(.*\)$/.test(id)).map(({ id, status }) => [id, status]),
    ),
    causes: JSON.stringify([...run.diagnostics, ...run.tests.filter(({ message }) => message)]),
  };
}

function compare({ causes, ...ours }, real, { difference, exgen }) {
  if (!difference) return expect(ours, causes).toEqual(real);
  // A difference only ever takes a pass away.
  expect(read(ROOT, 'docs/languages.md').toLowerCase()).toContain(`| ${difference} |`);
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

/** A folder with the files, below one with the packages. */
async function project(context, packages, files) {
  await needs(context, 'node', 'sandbox');
  const modules = await installPackages(packages).catch(() => context.skip('needs what .ci/run installs'));
  const folder = scratch(within('project', files));
  if (modules) symlinkSync(modules, join(folder, 'node_modules'));
  const cwd = join(folder, 'project');
  const { path } = await findNode();
  const env = { CI: 'true', PATH: '/usr/bin:/bin', TMPDIR: folder };
  return { cwd, modules, node: (...args) => execa(path, args, { cwd, env, extendEnv: false, reject: false }), env };
}

function addResult(tests, name, status) {
  const earlier = Object.keys(tests).filter((id) => id.replace(/ #\d+$/, '') === name).length;
  tests[earlier ? `${name} #${earlier + 1}` : name] = status;
}

/** What the JSON report of Jest or Vitest says of the files in a folder. */
function readReport(json, folder) {
  const files = JSON.parse(json).testResults.filter(({ name }) => name.startsWith(`${folder}/`));
  const tests = {};
  for (const { name, assertionResults } of files)
    for (const { ancestorTitles, title, status } of assertionResults) {
      const id = `${relative(folder, name)}::${[...ancestorTitles, title].join(' > ')}`;
      addResult(tests, id, ['passed', 'failed'].includes(status) ? status : 'skipped');
    }
  return { passes: files.length > 0 && files.every(({ status }) => status !== 'failed'), tests };
}

describe('Jest', () => {
  const cases = casesOf('jest');
  const BABEL = {
    'package.json': JSON.stringify({ devDependencies: packagesOf('jest-29') }),
    'babel.config.js':
      "module.exports = { sourceType: 'unambiguous', presets: [['@babel/preset-env', { targets: { node: 'current' } }]] };",
  };
  let real = null;

  async function underJest(context, name) {
    const files = cases.map(([folder, { solution, tests }]) => within(folder, { ...solution, ...tests }));
    const { cwd, modules, node } = await project(context, packagesOf('jest-29'), Object.assign({}, BABEL, ...files));
    real ??= node(join(modules, 'jest/bin/jest.js'), '--runInBand', '--json').then(({ stdout }) => ({ stdout, cwd }));
    return readReport((await real).stdout, join((await real).cwd, name));
  }

  test.for(cases)('%s, with no runner named', async ([name, each], context) => {
    const jest = await underJest(context, name);
    compare(await underExgen(each, { language: 'javascript' }), jest, each);
  });

  // One after another in one exercise, since each start of Babel takes a second.
  test('all, with Jest 29 declared', async (context) => {
    const [all, expected] = [{ solution: {}, tests: { ...BABEL } }, {}];
    for (const [name, { solution, tests, exgen }] of cases) {
      Object.assign(all.solution, within(name, solution));
      Object.assign(all.tests, within(name, tests));
      Object.assign(expected, within(name, { ...(await underJest(context, name)).tests, ...exgen }));
    }
    expect((await underExgen(all, { language: 'javascript' })).tests).toEqual(expected);
  });

  test.for(casesOf('jest-declared'))('%s, with Jest 30 declared', async ([, each], context) => {
    const devDependencies = packagesOf('jest-30');
    const manifest = { ...JSON.parse(each.tests['package.json'] ?? '{}'), devDependencies };
    const tests = { ...each.tests, 'package.json': JSON.stringify(manifest) };
    const { cwd, modules, node, env } = await project(context, devDependencies, { ...each.solution, ...tests });
    Object.assign(env, each.variables);
    const flags = manifest.scripts?.test.match(/--experimental-\S+/) ?? [];
    const [ours, { stdout }] = await Promise.all([
      underExgen({ ...each, tests }, { language: 'javascript' }),
      node(...flags, join(modules, 'jest/bin/jest.js'), '--runInBand', '--json'),
    ]);
    compare(ours, readReport(stdout, cwd), each);
  });
});

test.for(casesOf('vitest'))('Vitest: %s', async ([, each], context) => {
  await needs(context, 'node');
  // Vite writes to the nearest node_modules, which must not be the cache.
  const files = { ...each.solution, ...each.tests, 'node_modules/.keep': '', 'package.json': '{}' };
  const { cwd, modules, node } = await project(context, await defaultVitest(), files);
  const [ours] = await Promise.all([
    underExgen(each, { language: 'javascript' }),
    node(join(modules, 'vitest/vitest.mjs'), 'run', '--reporter=json', '--outputFile=report.json'),
  ]);
  compare(ours, readReport(read(cwd, 'report.json'), cwd), each);
});

test.for(casesOf('node'))('node:test: %s', async ([, each], context) => {
  const { node } = await project(context, {}, { ...each.solution, ...each.tests });
  const { stdout, exitCode } = await node('--test', '--test-reporter=tap');
  const [tests, names, [file]] = [{}, [], Object.keys(each.tests)];
  const lines = /^( *)(?:# Subtest: (.*)|(ok|not ok) \d+ .*?( # SKIP.*)?\n.*\n.*\n( *type: 'suite')?.*)$/gm;
  for (const [, indent, name, word, isSkipped, isSuite] of stdout.matchAll(lines)) {
    const depth = indent.length / 4;
    const status = isSkipped ? 'skipped' : word === 'ok' ? 'passed' : 'failed';
    if (name) names[depth] = name;
    else if (!isSuite) addResult(tests, `${file}::${names.slice(0, depth + 1).join(' > ')}`, status);
  }
  compare(await underExgen(each, { language: 'javascript' }), { passes: exitCode === 0, tests }, each);
});
