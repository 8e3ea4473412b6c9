import { textOf } from '@exgen/files';
import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSuite, Replay, readRecording } from '../../index.ts';
import { installPackages } from '../packages.ts';
import { defaultVitest } from '../vitest.ts';
import { replay as driver } from './driver.ts';

const OPTIONS = { isolation: 'sandbox', memoryBytes: 2 ** 30 };
const number = (value) => ({ kind: 'number', value });
const call = (name, ...args) => ({ kind: 'call', name, module: 'm.js', args: args.map(number) });
const spelled = (input) => input.map((step) => driver.spellStep(step, (id) => `o${id}`)).join('; ');

function exerciseOf(solution, tests, framework) {
  return { settings: { title: 't', language: 'javascript', framework }, solution: tree(solution), tests: tree(tests) };
}

async function open(context, exercise) {
  const { framework } = exercise.settings;
  await needs(context, 'sandbox', ...(framework && framework !== 'bun' ? ['node'] : []));
  if (framework === 'vitest')
    await installPackages(await defaultVitest()).catch(() => context.skip('needs what .ci/run installs'));
  const suite = await openSuite(exercise, OPTIONS);
  onTestFinished(() => suite[Symbol.asyncDispose]());
  return suite;
}

async function openReplay(context, { settings, solution, tests }) {
  const suite = await open(context, {
    settings: { ...settings, framework: 'bun' },
    solution,
    tests: driver.tests(tests),
  });
  return new Replay(driver, suite, solution);
}

const run = (suite, files) => suite.run({ name: 'solution', files, timeLimitMs: 30_000, wantsOutput: true });

const PROGRAM = `
class Overdrawn extends RangeError {}
class Account {
  #cents;
  static #opened = 0;
  constructor(cents = 0) { this.#cents = cents; }
  static open() { this.#opened++; return new Account(5); }
  get cents() { return this.#cents; }
  take(cents) { if (cents > this.cents) throw new Overdrawn('no'); this.#cents -= cents; return this; }
  async later() { await new Promise((done) => setTimeout(done, 2)); return this.cents; }
}
function factorial(n) { return n < 2 ? 1 : n * factorial(n - 1); }
const echo = (value) => value;
const counter = () => { let count = 0; return { next: () => ++count }; };
const refuse = async (n) => Promise.reject(new TypeError(n));
const greet = (name) => { console.log('Hello,', name); };
`;
const NAMES = '{ Account, Overdrawn, counter, echo, factorial, greet, refuse }';
const WRITING = PROGRAM.replace("console.log('Hello,', name)", "process.stdout.write('Hello, ' + name)");
const ES = `${PROGRAM}export ${NAMES};`;
const COMMON_JS = `${WRITING}module.exports = ${NAMES};`;
const USES = `test('all', async () => {
  factorial(4);
  echo([null, undefined, NaN, 2n, 0.5, 'it\\'s', { a: new Set([1]), 'b c': new Map([[1, new Date(0)]]) }]);
  const account = new Account(9);
  account.take(2).cents;
  try { account.take(99); } catch {}
  await Account.open().later();
  const { next } = counter();
  next();
  await refuse(1).catch(() => {});
  echo(() => 1);
});`;
const RECORDED = [
  'factorial(4)',
  `echo([null, undefined, NaN, 2n, 0.5, "it's", { a: new Set([1]), "b c": new Map([[1, new Date("1970-01-01T00:00:00.000Z")]]) }])`,
  'new Account(9); o0.take(2); o0.cents; o0.take(99)',
  'Account.open(); await o0.later()',
  'counter(); o0.next()',
  'await refuse(1)',
];

const list = (...items) => ({ kind: 'list', type: 'Array', items });
const third = { kind: 'number', value: 1 / 3, isFloat: true };
const valued = (name, code, value) => ({
  words: name.split(' '),
  input: [{ name: 'echo', args: [] }],
  lines: [{ code, expected: { kind: 'value', value } }],
});

/** Each passes on the program as it is, and fails once `echo`, `refuse`, `take` and `greet` are changed. */
function newTests(module) {
  const using = (name, ...lines) => ({ words: [name], input: [{ name, module, args: [] }], lines });
  return {
    exact: [
      valued('zero', 'echo(-0)', number(0)),
      valued(
        'zeros',
        'echo([{ a: -0 }, "it\'s \\"a\\""])',
        list(
          { kind: 'map', type: 'Object', entries: [[{ kind: 'text', value: 'a' }, number(0)]] },
          { kind: 'text', value: 'it\'s "a"' },
        ),
      ),
      using('echo', { code: 'echo(null)', expected: { kind: 'value', value: { kind: 'none' } } }),
      using('refuse', { code: 'await refuse(1)', expected: { kind: 'error', type: 'TypeError' } }),
      using('greet', { code: 'greet("Al")', expected: { kind: 'printed', text: 'Hello, Al\n' } }),
      using(
        'Account',
        { code: 'new Account(1)', variable: 'account' },
        { code: 'account.take(2)', expected: { kind: 'error', type: 'Overdrawn' } },
      ),
    ],
    loose: [
      using('echo', { code: 'echo(0.3334)', expected: { kind: 'value', value: third } }),
      { ...valued('floats', 'echo([2.00000000001, 0.3334])', list(third, number(2))) },
      { ...valued('order', 'echo([[2, 1], [-0]])', list(list(number(0)), list(number(1), number(2)))) },
    ],
  };
}

describe.for([
  ['bun', 'm.ts', ES, 'm.test.ts', `import { test } from 'bun:test';\nimport ${NAMES} from './m';`],
  ['jest', 'm.js', ES, 'test/m.spec.js', `import ${NAMES} from '../m';`],
  [undefined, 'm.js', COMMON_JS, 'm.test.js', `const ${NAMES} = require("./m");`],
  ['vitest', 'm.ts', ES, 'm.test.ts', `import { test } from 'vitest';\nimport ${NAMES} from './m.js';`],
  ['node', 'm.mjs', ES, 'test/m.mjs', `import { test } from 'node:test';\nimport ${NAMES} from '../m.mjs';`],
])('under the framework %s', ([framework, module, program, file, head]) => {
  const exercise = exerciseOf({ [module]: program }, { [file]: `${head}\n${USES}` }, framework);

  test('the calls of the tests are recorded, and replayed with the same outcomes', async (context) => {
    const result = await run(await open(context, exercise), await driver.instrument(exercise.solution, exercise));
    expect(result).toMatchObject({ status: 'passed' });
    const { inputs, incomplete } = readRecording(result.output);
    expect(inputs.map(({ input }) => spelled(input))).toEqual(RECORDED);
    expect([...incomplete]).toEqual(['echo']);
    expect(inputs[0].outcomes).toEqual([{ value: number(24) }]);
    expect(inputs[2].outcomes[3]).toEqual({ error: { types: ['Overdrawn', 'RangeError', 'Error'], isRaised: true } });

    const replayed = await (await openReplay(context, exercise)).observe(inputs.map(({ input }) => input));
    const withoutIds = (outcomes) => outcomes.map((each) => (each.value?.kind === 'object' ? 'object' : each));
    expect(replayed.map(withoutIds)).toEqual(inputs.map(({ outcomes }) => withoutIds(outcomes)));
  });

  test('new tests pass a right program and fail a wrong one', async (context) => {
    const { exact, loose } = newTests(module);
    const style = { ignoresOrder: false, tolerance: 1e-7, note: 'Read these.', suffix: '' };
    const tests = new Map([
      ...(await driver.writeTests(exact, exercise, style)),
      ...(await driver.writeTests(loose, exercise, { ...style, ignoresOrder: true, tolerance: 0.01, suffix: '2' })),
    ]);
    const suite = await open(context, { ...exercise, tests });
    const statuses = async (text) => (await run(suite, tree({ [module]: text }))).tests.map(({ status }) => status);
    expect(await statuses(program)).toEqual(Array(9).fill('passed'));
    const wrong = program
      .replace('(value) => value', '(value) => (Array.isArray(value) ? [value[0], 2.01] : value + 0.1)')
      .replace('new TypeError', 'new Error')
      .replace('new Overdrawn', 'new RangeError')
      .replace('Hello,', 'Hello');
    expect(await statuses(wrong)).toEqual(Array(9).fill('failed'));
  });
});

test.for([
  ['export default function half(n) { return n / 2; }', 'import half from "./m.js";', 'half(4)'],
  ['export default (n) => n / 2', 'import m from "./m.js";', 'm(4)'],
  ['export default class { size = 1; }', 'import M from "./m.js";', 'new M()'],
  ['const Half = { of(n) { return n / 2; } };\nexport default Half', 'import Half from "./m.js";', 'Half.of(4)'],
  ['const inner = (n) => n / 2;\nexport { inner as half };', 'import { half } from "./m.js";', 'half(4)'],
  ['module.exports = function half(n) { return n / 2; };', 'const half = require("./m.js");', 'half(4)'],
  ['exports.half = (n) => n / 2;\nexports.half(2);', 'const { half } = require("./m.js");', 'half(4)'],
])('%s is recorded, replayed and imported', async ([program, head, code], context) => {
  const exercise = exerciseOf(
    { 'm.js': program },
    { 'm.test.js': `${head}\nrequire("bun:test").test("a", () => { ${code}; });` },
  );
  const { output } = await run(await open(context, exercise), await driver.instrument(exercise.solution, exercise));
  const [{ input, outcomes }, ...others] = readRecording(output).inputs;
  expect([spelled(input), others]).toEqual([code, []]);
  const [[{ value }]] = await (await openReplay(context, exercise)).observe([input]);
  expect(value.kind).toBe(outcomes[0].value.kind);
  const style = { ignoresOrder: false, tolerance: 0, note: '', suffix: '' };
  const written = await driver.writeTests([{ words: ['a'], input, lines: [{ code }] }], exercise, style);
  expect(textOf(written, 'strengthened.test.js')).toContain(head);
});

test('a recording is incomplete where the tests run the program through what no step stands for', async (context) => {
  const exercise = exerciseOf(
    {
      'm.js': `export function* upTo(n) { yield n; }
        export const adder = (a) => (b) => a + b;
        export class Box { set size(n) {} }
        export const whole = () => 1;`,
    },
    {
      'm.test.js': `import { adder, Box, upTo, whole } from './m.js';
        test('a', () => { [...upTo(1)]; adder(1)(2); new Box().size = 1; whole(); });`,
    },
  );
  const { output } = await run(await open(context, exercise), await driver.instrument(exercise.solution, exercise));
  expect([...readRecording(output).incomplete]).toEqual(['upTo', 'adder', 'size']);
});

test('a step uses the result of a method that returns `this`, unless the tests count on a change in place', async (context) => {
  const exercise = exerciseOf(
    { 'm.js': 'export class Clock { plus() { return this; } reset() { return this; } show() { return 1; } }' },
    {
      'm.test.js': `import { test } from 'bun:test'; import { Clock } from './m.js';
        test('a', () => { const clock = new Clock(); clock.reset(); clock.plus().show(); });`,
    },
  );
  const { output } = await run(await open(context, exercise), await driver.instrument(exercise.solution, exercise));
  expect(spelled(readRecording(output).inputs[0].input)).toBe('new Clock(); o0.reset(); o0.plus(); o2.show()');
});

describe('a batch', () => {
  const replayOf = (context, files) => openReplay(context, exerciseOf(files, {}));
  const changed = (...texts) => texts.map((text) => ({ path: 'lib.js', text }));
  const MAIN = { 'm.js': "export { f } from './lib.js';" };

  test('gives each program fresh modules, and stops it by its steps', async (context) => {
    const lib = (body) => `let calls = 0;\nexport async function f(n) { ${body} }`;
    const right = 'return n + calls++;';
    const replay = await replayOf(context, { ...MAIN, 'lib.js': lib(right) });
    const endless = [
      'for (;;);',
      'while (true) try { do ; while (true); } catch {}',
      'const again = () => again(); again();',
      'await new Promise(() => {});',
      'await new Promise(() => setInterval(() => {}, 1e6));',
    ];
    const found = await replay.compare({
      inputs: [1, 2].map((n) => [{ ...call('f', n), isAsync: true }]),
      programs: changed(
        ...[right, 'return n;', ...endless, '(', `Promise.reject(new Error()); ${right}`, 'process.exit();', right].map(
          lib,
        ),
      ),
      decisive: 1,
      most: 5,
    });
    const noEnd = [{ input: 0, outcomes: null }];
    expect(found).toEqual([
      [],
      [{ input: 1, outcomes: [{ value: number(2) }] }],
      ...endless.map(() => noEnd),
      noEnd,
      [],
      [{ input: 0, outcomes: [{ error: { types: ['Error'], isRaised: false } }] }],
      [],
    ]);
  });

  test("tells the program's errors from the engine's, and from a trap", async (context) => {
    const lib = (trap) =>
      `exports.f = (n) => { if (n === 0) { ${trap} throw new Error('zero'); } try { n.a.b; } catch (error) { throw error; } };`;
    const replay = await replayOf(context, { 'm.js': "module.exports = require('./lib.js');", 'lib.js': lib('') });
    const inputs = [[call('f', 0)], [call('f', 1)]];
    expect((await replay.observe(inputs)).flat()).toEqual([
      { error: { types: ['Error'], isRaised: true } },
      { error: { types: ['TypeError', 'Error'], isRaised: false } },
    ]);
    const programs = changed(lib("throw new Error('reached');"));
    expect(await replay.compare({ inputs, programs, decisive: 0, most: 5 })).toMatchObject([[{ input: 0 }]]);
  });

  test('reports printed text and changed arguments, and what does not repeat', async (context) => {
    const replay = await replayOf(context, {
      'm.js': `export function add(items) { items.push(2); console.log('added', 2); }
        export const year = () => new Date().getFullYear();
        export const dice = () => Math.random();`,
    });
    const inputs = [[{ ...call('add'), args: [list(number(1))] }], [call('year')], [call('dice')]];
    const [first, again] = [await replay.observe(inputs), await replay.observe(inputs, 1)];
    expect(first[0]).toEqual([
      { value: { kind: 'none', type: 'undefined' }, changed: [list(number(1), number(2))], printed: 'added 2\n' },
    ]);
    expect(first.map((outcomes, at) => Bun.deepEquals(outcomes, again[at]))).toEqual([true, false, false]);
  });
});
