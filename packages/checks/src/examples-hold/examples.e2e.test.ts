import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { c, io, java, javascript, python } from './fixtures/exercises.ts';
import { check, faulty, formsIn, sound } from './fixtures/forms.ts';

const BREAK = '\n\n## Next\n\n';
const block = (...lines) => ['```', ...lines, '```'].join('\n');
const statusFor = async (statement, exercise = javascript) => (await check(statement, exercise))?.status;

describe.for([
  ['layouts', javascript, []],
  ['python', python, ['pytest']],
  ['java', java, ['java', 'junit']],
  ['c', c, ['cc']],
])('the forms of %s', ([name, exercise, tools]) => {
  const forms = formsIn(name);

  test('pass when they are right', async (context) => {
    await needs(context, ...tools);
    const { status, findings, examples } = await check(forms.map(sound).join(BREAK), exercise);
    expect({ status, findings }).toEqual({ status: 'pass' });
    expect(examples).toBeGreaterThanOrEqual(forms.length);
  });

  // Six examples of a statement are confirmed.
  const batches = Object.values(Object.groupBy(forms.map(faulty), (_, index) => Math.floor(index / 6)));
  test.for(batches.map((batch) => [batch]))('each fail when they are wrong: %#', async ([batch], context) => {
    await needs(context, ...tools);
    const statement = batch.join(BREAK);
    const { findings = [] } = await check(statement, exercise);
    const formAt = (line) =>
      statement
        .split('\n')
        .slice(0, line)
        .filter((each) => each === '## Next').length;
    const caught = findings.filter(({ category }) => category === 'disagrees').map(({ line }) => formAt(line));
    expect(batch.filter((_, index) => !caught.includes(index))).toEqual([]);
  });
});

test.for([...formsIn('arguments').map((form) => [form, javascript]), ...formsIn('io').map((form) => [form, io])])(
  'an example that shows no call: %#',
  async ([form, exercise]) => {
    expect([await statusFor(sound(form), exercise), await statusFor(faulty(form), exercise)]).toEqual(['pass', 'fail']);
  },
);

test.for(formsIn('no-claims'))('what claims nothing false gives no finding: %#', async (statement) => {
  expect((await check(statement, javascript))?.findings).toBeUndefined();
});

test('a finding has the line, the example and both results', async () => {
  expect(await check('# Twice\n\n`twice(1)` returns `2`.\n\n`twice(2)` returns `5`.', javascript)).toEqual({
    id: 'examples-hold',
    status: 'fail',
    message: 'The solution disagrees with 1 of 2 examples.',
    examples: 2,
    findings: [
      {
        message: 'The statement says that twice(2) gives 5. The solution gives 4.',
        file: 'statement.md',
        line: 5,
        category: 'disagrees',
      },
    ],
  });
});

test('there is no result without an example of the solution', async () => {
  expect(await check('`twice(n)` returns `0` for zero. `Math.abs(-1)` returns `7`.', javascript)).toBeUndefined();
});

test.for([
  ['a hang', javascript, [], 'hang(); // 1', 'twice(2); // 5'],
  ['an exit', java, ['java', 'junit'], 'Lists.quit(); // 1', 'Lists.sum(new int[] {1}); // 2'],
  ['a segmentation fault', c, ['cc'], 'sum(NULL, 3); // 0\nmissing(1); // 2\ntwice("a"); // 2', 'twice(2); // 5'],
])('%s is a doubt, and the next example still runs', async ([, exercise, tools, first, second], context) => {
  await needs(context, ...tools);
  const { findings } = await check(block(first, second), exercise);
  expect(findings.map(({ category }) => category)).toEqual(['disagrees', 'doubtful']);
});

describe('state', () => {
  const counter = block('const c = new Counter();', 'c.add(2);', 'c.total; // 2');
  test.for([
    ['goes on in the next block', [counter, block('c.add(1).total; // 3')], 'pass'],
    ['may start again from the set-up', [counter, block('c.add(1).total; // 1')], 'pass'],
    ['is wrong in both readings', [counter, block('c.add(1).total; // 9')], 'fail'],
    ['of the module may start again', [block('ticket(1); // 1'), block('ticket(2); // 2')], 'pass'],
    ['is unknown after a gap', [block('const c = new Counter();', '// ...', 'c.total; // 7')], 'warn'],
    [
      'is unknown after a call that cannot run',
      [block('const c = new Counter();', 'fill(c);', 'c.total; // 7')],
      undefined,
    ],
  ])('%s', async ([, blocks, status]) => {
    expect(await statusFor(blocks.join(BREAK))).toBe(status);
  });
});

test.for([
  ['chance', 'lib.js', 'export const twice = (n) => n + Math.random();', '`twice(2)` returns `5`.', 'warn'],
  ['any order', 'lib.js', 'export const both = () => [1, 2];', '`both()` returns `[2, 1]`, in any order.', 'pass'],
  ['CommonJS', 'lib.js', 'module.exports = function twice(n) { return 2 * n; };', '`twice(2)` returns `5`.', 'fail'],
  [
    'a default export',
    'lib.js',
    'export default class Box { size = 1; }',
    block("import Crate from './box';", 'new Crate().size // 1', 'new Box().size // 2'),
    'fail',
  ],
  [
    'TypeScript',
    'lib.ts',
    'export const twice = (n: number): number => 2 * n;',
    block('const n: number = twice(2); // 5'),
    'fail',
  ],
])('a solution with %s', async ([, file, source, statement, status]) => {
  const settings = { language: file.endsWith('.ts') ? 'typescript' : 'javascript' };
  expect(await statusFor(statement, { settings, 'tests/a.test.js': '', [`solution/${file}`]: source })).toBe(status);
});

test.for([
  ['an order that neither statement nor tests ask for', '`both()` returns `[2, 1]`.', 'pass'],
  ['an order that the statement asks for', '`both()` returns `[2, 1]`, largest first.', 'fail'],
  [
    'a command after it',
    `${block('both()')}\nRun the tests to see the output:\n\n\`\`\`bash\nnpm test\n\`\`\``,
    undefined,
  ],
])('an example with %s', async ([, statement, status]) => {
  const files = { 'tests/a.test.js': '// both().sort()', 'solution/lib.js': 'export const both = () => [1, 2];' };
  expect(await statusFor(statement, { settings: { language: 'javascript' }, ...files })).toBe(status);
});

describe('io', () => {
  const sample = (input, output) => `Sample input:\n${block(input)}\nSample output:\n${block(output)}`;
  const checker = 'process.exit(Number(require("fs").readFileSync(0, "utf8")) % 2 ? 42 : 43);';
  test.for([
    ['lines', undefined, sample('1 2', ' 3'), 'warn'],
    ['tokens', 'tokens', sample('1 2', ' 3'), 'pass'],
    ['exact', 'exact', sample('1 2', ' 3'), 'fail'],
    ['exact, with nothing amiss', 'exact', sample('1 2', '3'), 'pass'],
    ['a tolerance', { float_tolerance: 0.1 }, sample('1 2.01', '3.0'), 'pass'],
    ['a checker that accepts', { checker: 'checker.js' }, sample('1 2', '5'), 'pass'],
    ['a checker that rejects', { checker: 'checker.js' }, sample('1 1', '2'), 'fail'],
    ['a format', undefined, `## Input\n${block('A B')}\n## Output\n${block('S')}`, undefined],
    ['placeholders', undefined, sample('<a> <b>', '<sum>'), undefined],
  ])('%s', async ([, compare, statement, status]) => {
    expect(
      await statusFor(statement, { ...io, 'tests/checker.js': checker, settings: { ...io.settings, compare } }),
    ).toBe(status);
  });
});
