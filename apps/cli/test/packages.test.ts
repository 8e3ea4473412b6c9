import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { exgen } from '@exgen/testing/cli';
import { read, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const [OLD, NEW] = ['def old(): return 3', 'def new(): return 3'];

const distribution = (version, code) => ({
  'mylib.py': code,
  [`mylib-${version}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: mylib\nVersion: ${version}\n`,
  [`mylib-${version}.dist-info/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  [`mylib-${version}.dist-info/RECORD`]: '',
});

/** Two cases, with one program that works only with the old version of mylib. */
function study(parameters = {}) {
  const lines = (row) => ['a', 'b'].map((id) => JSON.stringify(row(id))).join('\n');
  return scratch({
    'cases.jsonl': lines((id) => ({ id, brief: id, language: 'python', tests: { inputs: [''], outputs: ['3'] } })),
    'samples.jsonl': lines((task_id) => ({ task_id, completion: 'import mylib\nprint(mylib.old())' })),
    'b.yaml': JSON.stringify({
      id: 's',
      task: 'solution',
      dataset: 'cases.jsonl',
      isolation: 'none',
      systems: [{ id: 'r', adapter: 'replay', parameters: { from: 'samples.jsonl' } }],
      evaluators: [{ id: 'tests', evaluator: 'tests', parameters }],
    }),
  });
}

const outcomes = async (run, id) => JSON.parse((await run(`export ${id} --json`)).stdout).map((row) => row.outcome);

test("one rate has one version of the interpreter's packages, which need not include pytest", async () => {
  const folder = study();
  const site = makeVenv(folder);
  const env = { EXGEN_PYTHON: join(folder, 'venv'), EXGEN_CACHE: scratch() };
  const run = (args, more) => exgen(folder, args, { ...env, ...more });
  write(site, distribution('1.0', OLD));
  await run('run b.yaml --id pilot --cases a');
  await run('evaluate pilot');

  // No candidate gets the PYTHONPATH of exgen.
  const unseen = { PYTHONPATH: scratch(distribution('9.0', NEW)) };
  await run('run b.yaml --id begun --reuse pilot', unseen);
  rmSync(join(site, 'mylib-1.0.dist-info'), { recursive: true });
  write(site, distribution('2.0', NEW));
  expect(await run('evaluate begun')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('python packages mylib 1.0, and now with mylib 2.0'),
  });

  expect((await run('study b.yaml --id full --reuse pilot')).code).toBe(0);
  expect(await outcomes(run, 'full')).toEqual(['rejected', 'rejected']);
  const { identities } = JSON.parse(read(folder, '.exgen/releases/full/release.json'));
  expect(identities[0].toolchains['python packages']).toBe('mylib 2.0');
});

function makeVenv(folder) {
  execFileSync('python3', ['-m', 'venv', '--without-pip', 'venv'], { cwd: folder });
  return join(folder, 'venv/lib', readdirSync(join(folder, 'venv/lib'))[0], 'site-packages');
}

test('a verdict does not count if a package was upgraded while it was reached', async () => {
  const folder = study();
  const [site, waiting] = [makeVenv(folder), join(folder, 'waiting')];
  const run = (args) => exgen(folder, args, { EXGEN_PYTHON: join(folder, 'venv'), EXGEN_CACHE: scratch() });
  const install = (was, version, code) => {
    rmSync(join(site, `mylib-${was}.dist-info`), { recursive: true });
    write(site, distribution(version, code));
  };
  const wait = `open("${waiting}", "w").close()\nwhile os.path.exists("${waiting}"): time.sleep(0.01)`;
  write(site, distribution('1.0', `import os, time\n${wait}\n${NEW}`));
  await run('run b.yaml --cases a');
  const evaluated = run('evaluate s');
  await expect.poll(() => existsSync(waiting), { timeout: 60_000 }).toBe(true);
  install('1.0', '2.0', NEW);
  rmSync(waiting);
  expect((await evaluated).stderr).toContain('packages changed while the tests ran');
  install('2.0', '1.0', OLD);
  await run('evaluate s');
  expect(await outcomes(run, 's')).toEqual(['success']);
});

test('a venv may reach pytest through a .pth file', async (context) => {
  await needs(context, 'pytest');
  const folder = scratch({
    'ex/exercise.json': '{"title":"One","language":"python"}',
    'ex/statement.md': 'Define ONE.',
    'ex/solution/one.py': 'ONE = 1\n',
    'ex/tests/test_one.py': 'from one import ONE\ndef test_one(): assert ONE == 1\n',
  });
  const found = spawnSync('python3', ['-c', 'import pytest; print(pytest.__path__[0])'], { encoding: 'utf8' });
  context.skip(found.status !== 0, 'python3 has no pytest of its own');
  write(makeVenv(folder), { 'other.pth': dirname(found.stdout.trim()) });
  expect(await exgen(folder, 'test ex', { EXGEN_PYTHON: join(folder, 'venv') })).toMatchObject({ code: 0 });
});

/** A folder of wheels for pip, and a way to add a version of mylib to it. */
function packageIndex() {
  const wheels = scratch();
  const publish = (version, code) => {
    const cwd = scratch(distribution(version, code));
    const wheel = join(wheels, `mylib-${version}-py3-none-any.whl`);
    execFileSync('python3', ['-m', 'zipfile', '-c', wheel, ...readdirSync(cwd)], { cwd });
  };
  return { publish, env: { PIP_NO_INDEX: '1', PIP_FIND_LINKS: Bun.pathToFileURL(wheels).href, EXGEN_OFFLINE: '0' } };
}

test('an open range that pip resolves anew needs an amendment', async () => {
  const [folder, { publish, env }] = [study({ python_packages: ['mylib>=1'] }), packageIndex()];
  const withCache = (EXGEN_CACHE) => (args) => exgen(folder, args, { ...env, EXGEN_CACHE });
  const [before, after] = [withCache(scratch()), withCache(scratch())];
  publish('1.0', OLD);
  await before('run b.yaml --id pilot --cases a');
  await before('evaluate pilot');
  publish('2.0', NEW);
  await after('run b.yaml --id full --reuse pilot');
  expect(await after('evaluate full')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/pip packages for mylib>=1 .* mylib 1\.0, and now with mylib 2\.0/),
  });
  await after('evaluate full --amend');
  expect(await outcomes(after, 'full')).toEqual(['rejected', 'rejected']);
});

test('exercises share the version of an open range, unless they rule it out', async () => {
  const [cache, { publish, env }] = [scratch(), packageIndex()];
  const versionsFor = async (requirement) => {
    const folder = scratch({
      'exercise.json': '{"title":"Three","language":"python"}',
      'statement.md': 'Print 3.',
      'solution/main.py': 'print(3)',
      'tests/1.in': '',
      'tests/1.ans': '3',
      'tests/requirements.txt': requirement,
    });
    const { stdout } = await exgen(folder, 'test . --json --isolation none', { ...env, EXGEN_CACHE: cache });
    return Object.entries(JSON.parse(stdout).toolchains).flatMap(([tool, version]) =>
      /pip/.test(tool) ? version : [],
    );
  };
  publish('1.0', OLD);
  expect(await versionsFor('mylib')).toEqual(['mylib 1.0', '1.0']);
  publish('2.0', NEW);
  expect(await versionsFor('MyLib>=0.5')).toEqual(['mylib 1.0', '1.0']);
  expect(await versionsFor('mylib>=2')).toEqual(['mylib 2.0']);
});
