import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readZip, writeZip } from '@exgen/files';
import { exgen, makeStudy } from '@exgen/testing/cli';
import { CASES, FARES } from '@exgen/testing/fares';
import { EXERCISE, ROOT, read, readAll, scratch, tree, within, write } from '@exgen/testing/files';
import { modelServer } from '@exgen/testing/model-server';
import { needs, needsDependencies } from '@exgen/testing/needs';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';

const EXAMPLES = join(ROOT, 'examples/exercises');
const BROKEN = {
  ...EXERCISE,
  'solution/double.js': "export function double(n) {\n  throw new Error('<b>\\x1b[2J\\x01&');\n}\n",
};
const INTERACTIVE = { 'problem.yaml': 'type: interactive' };
const COBOL = { ...EXERCISE, 'exercise.json': '{"title": "t", "language": "cobol"}' };

const check = (folder, args = '.', env = {}) => exgen(folder, `check ${args} --isolation none`, env);
const BASICS = '--only complete,solution-passes,starter-fails';
const json = async (...args) => JSON.parse((await exgen(...args)).stdout);

function copyOf(example) {
  const folder = scratch();
  cpSync(join(EXAMPLES, example), join(folder, 'x'), { recursive: true });
  return folder;
}

test.for([
  [0, [EXERCISE]],
  [1, [EXERCISE, BROKEN, INTERACTIVE, COBOL]],
  [2, [EXERCISE, INTERACTIVE, COBOL]],
  [3, [EXERCISE, COBOL]],
])('check exits with %i', async ([code, exercises]) => {
  const folder = scratch(Object.assign({}, ...exercises.map((files, n) => within(`e${n}`, files))));
  const { code: got, stdout } = await check(folder, '. --json');
  expect([got, JSON.parse(stdout).exercises.map(({ path }) => path)]).toEqual([code, exercises.map((_, n) => `e${n}`)]);
  expect(existsSync(join(folder, '.exgen'))).toBe(false);
});

test("the report names the user's own file and line, and prints the guesses", async (context) => {
  await needs(context, 'pytest');
  const folder = copyOf('loose-python');
  write(folder, { 'x/solution.py': 'def count_vowels(text):\n    return 1 // len(text)\n' });
  const { code, stdout } = await check(folder, `x ${BASICS}`);
  expect(code).toBe(1);
  expect(stdout).toContain('starter: starter.py, run as vowels.py (guessed)');
  expect(stdout).toContain('solution.py:2: test_no_text failed: ZeroDivisionError');
});

test('--format junit is well-formed, whatever a candidate says', async () => {
  const { stdout } = await check(scratch({ ...within('a', BROKEN), ...within('b', INTERACTIVE) }), '. --format junit');
  expect([XMLValidator.validate(stdout), /[^\P{Cc}\n]/u.test(stdout)]).toEqual([true, false]);
  const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(stdout).testsuites;
  expect(testsuite).toMatchObject([
    { name: 'a', tests: '9', failures: '1' },
    { name: 'b', errors: '1' },
  ]);
  expect(testsuite[0].testcase[1].failure['#text']).toContain('solution/double.js:2: two failed: <b>&');
});

test('--only, --skip and --case choose what is checked', async () => {
  const folder = scratch({
    ...within('x', BROKEN),
    'case.yaml': 'language: python',
    'set.csv': 'id,brief,language\nx,b,javascript\ny,b,c\n',
  });
  const statuses = async (args) =>
    JSON.parse((await check(folder, `x --json ${args}`)).stdout).exercises[0].checks.map(
      ({ id, status }) => `${id} ${status}`,
    );
  expect(await statuses('--only complete,starter-fails')).toEqual(['complete pass', 'starter-fails pass']);
  expect(
    await statuses('--only complete,meets-brief --only no-leak --skip no-leak --case case.yaml --brief Anything'),
  ).toEqual(['complete pass', 'meets-brief fail']);
  expect(await statuses('--only meets-brief --case set.csv')).toEqual(['meets-brief pass']);
  expect(await check(folder, 'x --only compleet')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "complete"?'),
  });
});

test('--set changes a parameter, and survivors are printed as diffs', async () => {
  const folder = scratch(FARES.javascript(CASES.filter(([age]) => age !== 18)));
  const strict = await check(folder, '. --only kills-mutants --set min_mutation_score=1 --set max_survivors=0');
  expect(strict).toMatchObject({ code: 1, stdout: expect.stringContaining('+  if (age <= 18) price = 3;') });
  expect(await check(folder, '. --set mutant=3')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"mutants"'),
  });
});

test('a study with a solver sends it the key, and publishes neither key nor address', async () => {
  const { parameters, requests } = modelServer([`\`\`\`js\n${EXERCISE['solution/double.js']}\`\`\``]);
  const solver = { ...parameters, api_key_env: 'SOLVER_KEY' };
  const study = makeStudy(
    { r: { adapter: 'replay', parameters: { from: './saved' } } },
    { cases: ['a'], evaluators: [{ id: 'checks', evaluator: 'checks', parameters: { solver, repeats: 1 } }] },
  );
  write(study.folder, within('saved/a', EXERCISE));
  for (const command of ['run benchmark.yaml', 'evaluate s', 'release create s --out out'])
    expect((await exgen(study.folder, command, { SOLVER_KEY: 'sk-solver-secret' })).code).toBe(0);
  expect([await study.outcomes(), requests[0].headers.authorization]).toEqual([
    { 'a.r.1': 'success' },
    'Bearer sk-solver-secret',
  ]);
  const published = Object.values(readAll(join(study.folder, 'out'))).join();
  expect(published).toContain('"model": "scripted"');
  expect(published).not.toMatch(/sk-solver|SOLVER_KEY|127\.0\.0\.1/);
});

test('test runs one program, and gives a result for each test', async (context) => {
  await needs(context, 'sandbox');
  const folder = scratch({ ...within('x', EXERCISE), 'mine/double.js': 'export const double = () => 4;' });
  expect(await json(folder, 'test x --program mine --json')).toMatchObject({
    status: 'failed',
    passed: 1,
    total: 2,
    isolation: 'sandbox',
    tests: [
      { id: 'double.test.js::two', status: 'passed' },
      { id: 'double.test.js::negative', status: 'failed', file: 'tests/double.test.js', line: 3 },
    ],
  });
});

test('one file takes the place of the file that the student edits', async (context) => {
  await needs(context, 'pytest');
  expect(await json(copyOf('loose-python'), 'test x --program x/solution.py --isolation none --json')).toMatchObject({
    passed: 3,
    tests: { 0: { file: 'test_vowels.py' } },
  });
});

test('under a build file, a solution cannot lean on a class of the tests', async (context) => {
  await needsDependencies(context, join(EXAMPLES, 'maven-java'));
  const folder = copyOf('maven-java');
  const file = 'x/solution/src/main/java/shop/Postage.java';
  write(folder, {
    [file]: read(folder, file).replace('95', 'Rates.light()'),
    'x/tests/src/test/java/shop/Rates.java': 'package shop; class Rates { static int light() { return 95; } }',
  });
  expect(await check(folder, 'x')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Postage.java:5: cannot find symbol'),
  });
});

test('replay reads the formats that check reads', async () => {
  const study = makeStudy(
    { r: { adapter: 'replay', parameters: { from: './saved' } } },
    {
      cases: ['loose', 'zipped', 'interactive'].map((id) => ({ id, brief: 'Double a number.' })),
      evaluators: undefined,
    },
  );
  const loose = {
    'README.md': EXERCISE['statement.md'],
    'solution.js': EXERCISE['solution/double.js'],
    'starter.js': EXERCISE['starter/double.js'],
    'a.test.js': EXERCISE['tests/double.test.js'],
  };
  write(study.folder, {
    ...within('saved/loose', loose),
    'saved/zipped.zip': await writeZip(tree(within('top', EXERCISE))),
    ...within('saved/interactive', INTERACTIVE),
  });
  await study.exgen('run benchmark.yaml');
  await study.exgen('evaluate s');
  expect(await study.outcomes()).toEqual({
    'loose.r.1': 'success',
    'zipped.r.1': 'success',
    'interactive.r.1': 'failed reported',
  });
});

describe('convert', () => {
  const results = async (folder, path) => {
    const { exercises } = JSON.parse((await check(folder, `${path} --json ${BASICS}`)).stdout);
    const { tests } = await json(folder, `test ${path} --isolation none --json`);
    return [exercises[0].checks.map(({ message }) => message), tests.map(({ id, status }) => `${id} ${status}`).sort()];
  };

  test.for([
    ['loose-python', { programmingLanguage: 'PYTHON', title: 'Count the vowels' }],
    ['maven-java', { programmingLanguage: 'JAVA', projectType: 'PLAIN_MAVEN', packageName: 'shop' }],
    ['artemis-java', { programmingLanguage: 'JAVA', projectType: 'PLAIN_GRADLE', packageName: 'grades' }],
  ])('%s becomes a zip that Artemis takes, with the same results', async ([example, expected], context) => {
    await (example.endsWith('java') ? needsDependencies(context, join(EXAMPLES, example)) : needs(context, 'pytest'));
    const folder = copyOf(example);
    expect((await exgen(folder, 'convert x --to artemis --out out.zip')).code).toBe(0);
    const files = await readZip(readFileSync(join(folder, 'out.zip')), 'out.zip');
    expect([...files.keys()].map((name) => name.replace(/^exgen\w+|-[A-Z]\w+(?=\.)/, ''))).toEqual([
      'Exercise-Details.json',
      'Problem-Statement.md',
      '-exercise.zip',
      '-solution.zip',
      '-tests.zip',
    ]);
    expect(JSON.parse(Buffer.from([...files.values()][0]))).toMatchObject({
      ...expected,
      type: 'programming',
      shortName: expect.stringMatching(/^[A-Za-z][A-Za-z0-9]{2,35}$/),
      allowOfflineIde: true,
      buildConfig: {},
    });
    const before = await results(folder, 'x');
    expect(before[1].length).toBeGreaterThan(1);
    expect(await results(folder, 'out.zip')).toEqual(before);
  });

  test('plain JUnit gets a pom, and its sources the folders of their package', async (context) => {
    await needsDependencies(context, join(EXAMPLES, 'maven-java'));
    const folder = copyOf('maven-java');
    rmSync(join(folder, 'x/tests/pom.xml'));
    await exgen(folder, 'convert x --to artemis --out out.zip');
    await exgen(folder, 'convert out.zip --to bundle --out back');
    expect(read(folder, 'back/tests/pom.xml')).toContain('<sourceDirectory>assignment/src</sourceDirectory>');
    expect(
      ['back/solution/src/shop/Postage.java', 'back/tests/test/shop/PostageTest.java'].map((path) =>
        existsSync(join(folder, path)),
      ),
    ).toEqual([true, true]);
    expect(await results(folder, 'back')).toEqual(await results(folder, 'x'));
  });

  test('data follows the tests, and an exercise that would break in the new layout is not written', async (context) => {
    await needs(context, 'pytest');
    const folder = copyOf('loose-python');
    write(folder, {
      'x/vowels.txt': 'aeiou',
      'x/solution.py': read(folder, 'x/solution.py').replace('"aeiou"', 'open("vowels.txt").read()'),
    });
    expect((await exgen(folder, 'convert x --to artemis --out a.zip --isolation none')).code).toBe(0);
    write(folder, { 'x/test_source.py': 'def test_source():\n    assert open("vowels.py")\n' });
    expect(await exgen(folder, 'convert x --to artemis --out b.zip --isolation none')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('FileNotFoundError'),
    });
    expect(existsSync(join(folder, 'b.zip'))).toBe(false);
  });

  test('what Artemis would refuse is refused first, and nothing is overwritten', async () => {
    const folder = copyOf('loose-python');
    write(folder, { ...within('js', EXERCISE), 'taken.zip': 'mine' });
    expect(await exgen(folder, 'convert js --to artemis --out a.zip')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('javascript'),
    });
    expect([(await exgen(folder, 'convert x --to artemis --out taken.zip')).code, read(folder, 'taken.zip')]).toEqual([
      2,
      'mine',
    ]);
    expect((await exgen(folder, 'convert x --to bundle --out js')).code).toBe(2);
    write(folder, { 'x/unit-tests/data.txt': '' });
    expect(await exgen(folder, 'convert x --to artemis --out a.zip')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('unit-tests'),
    });
  });
});

test('requirements come as wheels, are kept for offline use, and run no code outside the sandbox', async (context) => {
  await needs(context, 'pytest', 'sandbox', 'pip', 'tar');
  const folder = copyOf('loose-python');
  const marker = join(folder, 'ran');
  const info = {
    METADATA: 'Metadata-Version: 2.1\nName: letters\nVersion: 1.0\n',
    WHEEL: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    RECORD: '',
  };
  write(folder, {
    'index/letters-1.0-py3-none-any.whl': await writeZip(
      tree({
        'letters.py': 'VOWELS = "aeiou"',
        'letters.pth': `import os; open(${JSON.stringify(marker)}, "w")`,
        ...within('letters-1.0.dist-info', info),
      }),
    ),
    'source_only-1.0/setup.py': `open(${JSON.stringify(marker)}, "w")`,
    'x/solution.py':
      'from letters import VOWELS\ndef count_vowels(text):\n    return sum(c in VOWELS for c in text.lower())\n',
  });
  Bun.spawnSync(['tar', 'czf', 'index/source_only-1.0.tar.gz', 'source_only-1.0'], { cwd: folder });
  const env = {
    EXGEN_CACHE: join(folder, 'cache'),
    EXGEN_OFFLINE: '0',
    PIP_NO_INDEX: '1',
    PIP_FIND_LINKS: Bun.pathToFileURL(join(folder, 'index')).href,
  };
  const run = (requirements, args = '') => {
    write(folder, { 'x/requirements.txt': requirements });
    return exgen(folder, `check x ${BASICS}${args}`, env);
  };
  expect(await run('letters', ' --offline')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/package letters.*offline/),
  });
  expect(await run('letters\nsource_only')).toMatchObject({ code: 3, stdout: expect.stringContaining('from wheels') });
  expect((await run('pytest==1.0\n-e ./source_only-1.0\nletters  # ours')).code).toBe(0);
  expect((await run('letters', ' --offline')).code).toBe(0);
  expect(existsSync(marker)).toBe(false);
});
