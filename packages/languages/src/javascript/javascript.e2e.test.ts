import { read, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openProbe, openSuite, runHiddenTests } from '../index.ts';
import { installPackages } from './packages.ts';

const OPTIONS = { isolation: 'sandbox', memoryBytes: 2 ** 30 };
const PACKAGES = read(import.meta.dirname, '../fixtures/runners/packages/jest-30/tests/package.json');

function exerciseOf(solution, tests, framework) {
  return { settings: { title: 't', language: 'javascript', framework }, solution: tree(solution), tests: tree(tests) };
}

async function open(context, solution, tests, framework) {
  await needs(context, 'sandbox', ...(framework && framework !== 'bun' ? ['node'] : []));
  const suite = await openSuite(exerciseOf(solution, tests, framework), OPTIONS);
  onTestFinished(() => suite[Symbol.asyncDispose]());
  return (files = solution, more = {}) =>
    suite.run({ name: 'solution', files: tree(files), timeLimitMs: 30_000, ...more });
}

async function needsPackages(context) {
  await needs(context, 'node', 'sandbox');
  await installPackages(JSON.parse(PACKAGES).devDependencies).catch(() => context.skip('needs what .ci/run installs'));
}

describe.for(['bun', 'jest'])('Jest as %s', (framework) => {
  const TEST = { 'm.test.js': "test('a', async () => expect(await require('./m.js')()).toBe(1));" };
  const program = (body) => ({ 'm.js': `const fs = require('fs');\nmodule.exports = async () => {\n${body}\n};` });

  test('no variant reaches the next through what Jest shares', async (context) => {
    const listen = "await new Promise((done) => require('net').createServer().listen(8123, '127.0.0.1', done));";
    const clean = program(`${listen} await new Promise((done) => setTimeout(done, 60));
      const traces = [globalThis.a, [].a, process.env.a, fs.a, URL.prototype.a, require('events').prototype.a, process.stdout.isTTY];
      return traces.some(Boolean) || fs.existsSync('late') || !fs.existsSync('m.js') || Buffer.from('a').length !== 1 ? 0 : 1;`);
    const run = await open(context, clean, TEST, framework);
    for (const trace of [
      "globalThis.a = Array.prototype.a = process.env.a = fs.a = URL.prototype.a = require('events').prototype.a = process.stdout.isTTY = 1;",
      "fs.existsSync = () => false; Buffer.from = () => []; setInterval(() => fs.writeFileSync('/sandbox/work/late', ''), 20).unref(); process.chdir('/');",
      listen,
    ]) {
      await run(program(`${trace} return 1;`));
      expect((await run()).status, trace).toBe('passed');
    }
  });

  test('what never ends is stopped, and the next variant passes', async (context) => {
    const run = await open(context, program('return 1;'), TEST, framework);
    for (const body of ['await new Promise(() => {});', 'for (;;) await 0;', '}; for (;;); () => {']) {
      expect((await run(program(body), { timeLimitMs: 400 })).status, body).toBe('timeout');
      expect((await run()).status).toBe('passed');
    }
  });
});

test.for(['bun', 'jest', 'vitest', 'node'])('%s seeds Math.random', async (framework, context) => {
  const code = `${framework === 'node' ? "require('node:test')" : 'test'}(String(Math.random()), () => {});`;
  if (framework === 'vitest') await needs(context, 'vitest');
  const run = await open(context, {}, { 'm.test.js': code }, framework);
  const drawn = [];
  for (const seed of [1, 2, 1]) drawn.push((await run({}, { seed })).tests[0].id);
  expect([drawn[0] === drawn[1], drawn[0] === drawn[2]]).toEqual([false, true]);
});

test('with no runner named, what only Bun can load still gets the matchers of Jest', async (context) => {
  const tests = {
    'm.test.js': `const { f } = await import('./m.js');
      test('returns', () => expect(() => f()).toThrow(RangeError));
      test('is', () => expect(f()).toBeInstanceOf(RangeError));
      test('counts', () => expect.assertions(1));`,
  };
  const run = await open(context, { 'm.js': 'export const f = () => new RangeError(import.meta.url);' }, tests);
  expect((await run()).tests.map(({ status }) => status)).toEqual(['failed', 'passed', 'failed']);
});

test('TypeScript needs no set-up', async (context) => {
  const solution = {
    'm.ts': "import { Kind } from './kind.js';\nexport class A { constructor(readonly kind = Kind.Two) {} }",
    'kind.ts': 'export enum Kind { One, Two }\nexport namespace Kinds {\n  export const all = 2;\n}',
  };
  const code =
    "import { A } from './m';\nimport { Kinds } from './kind';\ntest('a', () => expect(new A().kind + Kinds.all).toBe(3));";
  expect((await (await open(context, solution, { 'm.test.ts': code }))()).status).toBe('passed');
});

test("a test that quotes Node's words is no failure on Bun", async (context) => {
  const run = await open(
    context,
    {},
    { 'm.test.js': "test('a', () => expect(() => [][0].x).toThrow('Cannot read properties'));" },
  );
  await expect(run()).rejects.toThrow('Name "jest" as the framework');
});

test('a program cannot bring its own config', async (context) => {
  const solution = { 'm.js': 'module.exports = 1;' };
  const run = await open(
    context,
    solution,
    { 'm.test.js': "test('a', () => expect(require('./m.js')).toBe(1));" },
    'jest',
  );
  const config = "module.exports = { moduleNameMapper: { '^./m.js$': '<rootDir>/one.js' } };";
  expect((await run({ 'm.js': '', 'one.js': solution['m.js'], 'jest.config.js': config })).status).toBe('failed');
});

test('ts-jest checks the types of each variant anew', async (context) => {
  await needsPackages(context);
  const solution = { 'm.ts': 'export const f = (): number => 1;' };
  const tests = {
    'package.json': PACKAGES,
    'jest.config.js': "module.exports = { preset: 'ts-jest' };",
    'tsconfig.json':
      '{ "compilerOptions": { "esModuleInterop": true, "types": [], "lib": ["es2020"], "skipLibCheck": true } }',
    'm.test.ts': "import { f } from './m';\ndeclare const test: any;\ntest('a', () => { f().toFixed(); });",
  };
  const run = await open(context, solution, tests);
  const results = [await run(), await run({ 'm.ts': 'export const f = (): void => {};' }), await run()];
  expect(results.map(({ status }) => status)).toEqual(['passed', 'did-not-build', 'passed']);
  expect(results[1].diagnostics).toMatchObject([{ file: 'tests/m.test.ts', line: 3 }]);
});

test('the probe and hidden tests have the packages too', async (context) => {
  await needsPackages(context);
  const code =
    "import { sum } from 'lodash';\nexport const f = (n) => sum([n, 1]);\nif (import.meta.main) console.log(f(2));";
  const exercise = exerciseOf({ 'm.js': code, 'package.json': PACKAGES }, {});
  await using probe = openProbe(exercise, OPTIONS);
  expect(await probe.run(exercise.solution, [{ calls: ['f(1)'] }], { timeLimitMs: 30_000 })).toMatchObject([
    [{ value: { text: '2' } }],
  ]);
  const hidden = { language: 'javascript', style: 'stdin', tests: [{ input: '', output: '3' }] };
  const { tests, versions } = await runHiddenTests(exercise.solution, hidden, {
    ...OPTIONS,
    timeLimitMs: 30_000,
    packages: [],
  });
  expect(tests).toMatchObject([{ status: 'passed' }]);
  expect(Object.values(versions).join()).toContain(`lodash ${JSON.parse(PACKAGES).devDependencies.lodash}`);
});

test.for([
  ['a runner that is not in the cache', '{ "devDependencies": { "jest": "28.1.3" } }', '', /offline.*jest@28.1.3/],
  [
    'a package that is not',
    '{ "dependencies": { "left-pad": "1.3.0" } }',
    "require('left-pad');",
    /needs the npm package left-pad.*offline/,
  ],
  [
    'one from git',
    '{ "dependencies": { "pad": "github:a/b" } }',
    "require('pad');",
    /needs the npm package pad.*by its version/,
  ],
  ['an environment', '{ "jest": { "testEnvironment": "jsdom" } }', '', /needs the npm package jest-environment-jsdom/],
])("%s is this machine's lack", async ([, manifest, code, message], context) => {
  await needs(context, 'node', 'sandbox');
  const tests = { 'package.json': manifest, 'm.test.js': `${code} test('a', () => {});` };
  await expect(open(context, {}, tests).then((run) => run())).rejects.toMatchObject({
    kind: 'environment',
    message: expect.stringMatching(message),
  });
});
