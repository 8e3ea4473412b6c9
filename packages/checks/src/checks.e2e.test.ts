import { bundleEvaluator } from '@exgen/evaluators';
import { extended, FARES } from '@exgen/testing/fares';
import { EXERCISE } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { WAYS_TO_SAVE } from '@exgen/testing/texts';
import { describe, expect, test } from 'vitest';
import { CHECK_IDS, checksEvaluator } from './evaluator.ts';
import { FAILS, judge, WARNS } from './fixtures/judge.ts';

const js = (more) => ({ 'tests/double.test.js': `${EXERCISE['tests/double.test.js']}${more}` });
const BAD_JS = "test('bad', () => expect(double(1)).toBe(3));";
describe('complete', () => {
  test.for([
    '',
    '# Title\n\n## Task\n',
    'Title\n=====\n\nTODO\n',
    '# T\n\n[Describe the task]\n\n- TBD\n<!-- a long note for the author -->\n',
    '# T\nLorem ipsum dolor sit amet, consectetur adipiscing elit.',
    '# T\n\nYour description goes here.\n\n```\n...\n```',
  ])('%j is no statement', async (statement) => {
    expect((await judge({ ...EXERCISE, 'statement.md': statement })).summary).toBe('rejected, fail complete');
  });

  test.for([
    'Double it.',
    '# 题目\n\n请编写函数。',
    '# T\n\nTODO list apps keep items. Write `double(n)`, which returns twice the number of items.',
  ])('%j is one', async (statement) => {
    expect((await judge({ ...EXERCISE, 'statement.md': statement })).summary).toBe('accepted');
  });

  test.for([
    [{ 'exercise.json': '{ title: x }' }, /not valid JSON/],
    [{ 'exercise.json': '{ "title": "x" }' }, /language is missing/],
    [{ 'exercise.json': '{ "title": "x", "language": "js", "mount": "../up" }' }, /sub-folder/],
    [{ 'statement.md': new Uint8Array([1, 2, 0, 0]) }, /not a text file/],
    [{ 'starter/double.js': null }, /starter\/ is missing/],
  ])('both evaluators refuse %j', async ([files, message]) => {
    for (const evaluator of [bundleEvaluator, checksEvaluator]) {
      const { verdict, checks } = await judge({ ...EXERCISE, ...files }, evaluator);
      expect([verdict, checks[0].findings[0].message]).toEqual(['rejected', expect.stringMatching(message)]);
    }
  });
});

describe('JavaScript', () => {
  test.for([
    ['a sound exercise', {}, 'accepted'],
    [
      'a starter that is the solution',
      { 'starter/double.js': EXERCISE['solution/double.js'] },
      'rejected, fail starter-fails',
    ],
    [
      'a starter that does not build',
      { 'starter/double.js': 'export function double(' },
      'accepted, warn starter-fails',
    ],
    [
      'a starter that hangs',
      { 'starter/double.js': 'export function double() { for (;;); }' },
      'accepted, warn starter-fails',
    ],
    ['a failing test', js(BAD_JS), FAILS],
    ['test.only hides nothing', js(`test.only('fine', () => {});\n${BAD_JS}`), FAILS],
    [
      'describe.only costs nothing',
      js("describe.only('g', () => { it.only.each([1])('n %i', () => {}); });"),
      'accepted',
    ],
    [
      'bunfig.toml hides nothing',
      {
        'tests/b.test.js': `const double = (n) => n;${BAD_JS}`,
        'tests/bunfig.toml': '[test]\npathIgnorePatterns = ["b.test.js"]',
      },
      FAILS,
    ],
    ['CI is true', js("test('ci', () => expect(process.env.CI).toBe('true'));"), 'accepted'],
    ['a skipped test', js(BAD_JS.replace('test', 'test.skip')), WARNS],
    ['a test that is expected to fail', js(BAD_JS.replace('test', 'test.failing')), WARNS],
    ['a test behind a return', js(`describe('g', () => {\n  return;\n  ${BAD_JS}\n});`), FAILS],
    ['tests in a loop that is empty', js(`for (const n of []) ${BAD_JS}`), 'accepted'],
    [
      'an error between tests',
      js("test('late', async () => { setTimeout(() => { throw new Error('x'); }); await Bun.sleep(50); });"),
      FAILS,
    ],
    ["the solution's own tests do not count", { 'solution/own.test.js': "test('x', () => { throw 1; });" }, 'accepted'],
    ['a misspelt import', js("import 'doubel';"), `${FAILS}, warn starter-fails`],
    ['a real package that is not at hand', js("import 'lodash';"), 'error, skip solution-passes, skip starter-fails'],
    [
      'a language without a toolchain',
      { 'exercise.json': '{ "title": "x", "language": "cobol" }' },
      'error, skip solution-passes, skip starter-fails',
    ],
    [
      'CommonJS in a mount',
      {
        'exercise.json': '{ "title": "x", "language": "javascript", "framework": "jest", "mount": "src" }',
        'starter/double.js': 'exports.double = () => 0;',
        'solution/double.js': 'exports.double = (n) => 2 * n;',
        'tests/double.test.js': EXERCISE['tests/double.test.js'].replace(
          /^.*/,
          "const { double } = require('./src/double');",
        ),
      },
      'accepted',
    ],
    [
      'TypeScript with imports from Jest',
      {
        'exercise.json': '{ "title": "x", "language": "typescript" }',
        'tests/double.test.js': null,
        'tests/deep/double.spec.ts':
          "import { expect, it } from '@jest/globals';\nimport { double } from '../double';\ninterface T { n: number }\nit.only(String(2), (): void => expect(double(2)).toBe(4));",
      },
      'accepted',
    ],
  ])('%s', async ([, files, summary]) => {
    expect((await judge({ ...EXERCISE, ...files })).summary).toBe(summary);
  });
});

test('a sound exercise passes every check, and is described', async () => {
  const { summary, checks, metrics } = await judge(FARES.javascript(), checksEvaluator, {}, {});
  expect([summary, checks.length]).toEqual(['accepted', 8]);
  expect(metrics).toMatchObject({
    tests: 6,
    statement_words: 17,
    solution_lines: 6,
    starter_lines: 2,
    mutation_score: 1,
  });
});

test('the fingerprint sees through names, comments and layout, but not through other code', async () => {
  const fingerprint = async (code) => (await judge({ ...EXERCISE, 'solution/double.js': code })).fingerprint;
  const first = await fingerprint("export function double(n) { return Math.max(n, 'a'); }");
  expect(await fingerprint('// Twice\nexport function twice(x) {\n  return Math.max(x, "a")\n}')).toBe(first);
  expect(await fingerprint("export function double(n) { return Math.min(n, 'a'); }")).not.toBe(first);
});

test.for([
  [['kills-mutants'], 'kills-mutants had nothing to judge by. The solution does not pass.'],
  [['starter-fails'], 'The solution does not pass.'],
  [['deterministic'], 'The solution does not pass.'],
  [['complete', 'accepts-rewrites', 'no-leak'], 'accepts-rewrites had nothing to judge by.'],
  [['solvable', 'known-programs'], 'nothing was checked'],
])('a failing solution is not accepted by %j alone', async ([ids, cause]) => {
  const skip = CHECK_IDS.filter((id) => !ids.includes(id));
  expect(await judge({ ...EXERCISE, ...js(BAD_JS) }, checksEvaluator, {}, { skip })).toMatchObject({
    verdict: 'error',
    score: null,
    message: expect.stringContaining(cause),
  });
});

test('a statement that is nested without end is still judged', async () => {
  const nests = [`${'> '.repeat(20_000)}deep`, '**a'.repeat(20_000), `${'!['.repeat(500)}a${'](b)'.repeat(500)}`];
  const files = extended(FARES.javascript(), { 'statement.md': `\n${nests.join('\n\n')}\n` });
  expect((await judge(files, checksEvaluator, {}, { mutants: 1, repeats: 1 })).summary).toBe('accepted');
});

test('several syntax errors are a build error, with a place', async () => {
  const { checks } = await judge({ ...EXERCISE, 'solution/double.js': '\nexport {{' });
  expect(checks[1]).toMatchObject({
    message: 'The solution does not build or load.',
    findings: [{ file: 'solution/double.js', line: 2 }],
  });
});

test.for([
  ['javascript', 'bun', '//'],
  ['python', 'pytest', '#'],
  ['c', 'cc', '//'],
  ['java', 'junit', '//'],
])('%s is checked alike however its files were saved and named', async ([language, tool, comment], context) => {
  await needs(context, tool);
  const ways = Object.values(WAYS_TO_SAVE);
  const clean = Object.entries(FARES[language]()).map(([path, text]) => [
    path,
    /^(solution|starter|tests)\//.test(path) ? `${comment} Café\n${text}` : text,
  ]);
  // Each way meets each part in one of the languages.
  const first = Object.keys(FARES).indexOf(language);
  const saved = clean.map(([path, text], at) => [
    language === 'javascript'
      ? path.replace('fares.test', 'première série.test')
      : path.replace('tests/', 'tests/première série/'),
    ways[(first + at) % ways.length](text),
  ]);
  const { summary, metrics } = await judge(
    Object.fromEntries(saved),
    checksEvaluator,
    {},
    { skip: ['deterministic'], mutants: 1 },
  );
  expect([summary, metrics]).toMatchObject(['accepted', { tests: 6, statement_words: 17, mutation_score: 1 }]);
});
