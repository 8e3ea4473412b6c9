import { join } from 'node:path';
import { replayAdapter } from '@exgen/adapters';
import { checksEvaluator } from '@exgen/checks';
import { ExgenError } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changesSince, makePlan } from './index.ts';

const BUILT_INS = { adapters: [replayAdapter], evaluators: [checksEvaluator] };
const CASES = [
  { id: 'a', brief: 'A' },
  { id: 'b', brief: 'B' },
  { id: 'c', brief: 'C' },
];
const MINE = { id: 'mine', command: ['sh', 'adapter.sh'], parameters: { prompt: './prompt.txt', t: 1 } };
const SAVED = { id: 'saved', adapter: 'replay', parameters: { from: './saved' } };
const CONFIG = { id: 'p', dataset: 'd.json', repetitions: 2, systems: [MINE, SAVED] };
const FILES = { 'd.json': JSON.stringify(CASES), 'adapter.sh': 'v1', 'prompt.txt': 'v1', 'saved/a/statement.md': 'v1' };

function plan(changes = {}, files = {}, options = {}) {
  const folder = scratch({ ...FILES, ...files });
  write(folder, {
    'b.yaml': JSON.stringify({ ...CONFIG, ...(typeof changes === 'function' ? changes(folder) : changes) }),
  });
  return makePlan(join(folder, 'b.yaml'), BUILT_INS, options);
}

describe('the digest', () => {
  test.for([
    ['another folder', {}],
    ['concurrency and budget', { concurrency: 9, budget: { cost: 5 }, systems: [{ ...MINE, concurrency: 1 }, SAVED] }],
    ['the order of keys and systems', { systems: [SAVED, { ...MINE, parameters: { t: 1, prompt: './prompt.txt' } }] }],
    ['the order of cases', {}, { 'd.json': JSON.stringify(CASES.toReversed()) }],
    [
      'defaults written out',
      { seed: 1, retries: 1, evaluators: [{ id: 'checks', evaluator: 'checks', parameters: { memory_mb: 1024 } }] },
    ],
    [
      'how the disk encodes the accents of the dataset',
      { dataset: 'é é.json' },
      { 'e\u0301 e\u0301.json': FILES['d.json'] },
    ],
    ['caches beside saved candidates', {}, { 'saved/a/__pycache__/x.pyc': '' }],
    [
      'absolute paths',
      (at) => ({
        systems: [
          { ...MINE, command: ['sh', join(at, 'adapter.sh')] },
          { ...SAVED, parameters: { from: join(at, 'saved') } },
        ],
      }),
    ],
  ])('ignores %s', ([, changes, files]) => {
    const [base, other] = [plan().plan, plan(changes, files).plan];
    expect([other.digest, other.attempts]).toEqual([base.digest, base.attempts]);
  });

  test('ignores where a script outside the folder lies', () => {
    const outside = () =>
      plan({ systems: [{ id: 'x', command: [process.execPath, join(scratch({ 'a.ts': 'same' }), 'a.ts')] }] }).plan
        .digest;
    expect(outside()).toBe(outside());
  });

  test.for([
    ['seed was 1, and is 2', false, { seed: 2 }],
    ['limits.wall_time_ms was not set, and is 60000', false, { limits: { wall_time: '1m' } }],
    ['the case b changed (brief)', false, {}, { 'd.json': JSON.stringify(CASES).replace('"B"', '"B2"') }],
    ['the case c was removed', false, {}, { 'd.json': JSON.stringify(CASES.slice(0, 2)) }],
    ['the system mine changed (the content of adapter.sh)', false, {}, { 'adapter.sh': 'v2' }],
    ['the system mine changed (the content of ./prompt.txt)', false, {}, { 'prompt.txt': 'v2' }],
    ['the system saved changed (the content of ./saved)', false, {}, { 'saved/a/statement.md': 'v2' }],
    [
      'the system mine changed (parameters.t)',
      false,
      { systems: [{ ...MINE, parameters: { ...MINE.parameters, t: 2 } }, SAVED] },
    ],
    [
      'the evaluator checks changed (parameters.time_limit)',
      true,
      { evaluators: [{ id: 'checks', evaluator: 'checks', parameters: { time_limit: '5s' } }] },
    ],
    ['analysis.confidence was 0.95, and is 0.9', true, { analysis: { confidence: 0.9 } }],
    ['isolation was "sandbox", and is "none"', true, { isolation: 'none' }],
  ])('changes, and says: %s', ([message, amendable, changes, files]) => {
    const before = plan().plan;
    const now = plan(changes, files, { before });
    expect(now.plan.digest).not.toBe(before.digest);
    expect(changesSince(before, now, (id) => CASES.find((each) => each.id === id))).toEqual([{ message, amendable }]);
  });

  test('a file that an adapter has written since the start is no change', () => {
    const systems = [{ id: 'x', command: ['sh', 'adapter.sh', '--log=calls.log'] }];
    const before = plan({ systems }).plan;
    expect(plan({ systems }, { 'calls.log': 'x' }, { before }).plan.digest).toBe(before.digest);
  });
});

describe('the attempts', () => {
  test('all systems take a case in turn, with one seed, and repetitions come in order', () => {
    const { attempts } = plan().plan;
    const pairs = Array.from({ length: 6 }, (_, n) => attempts.slice(2 * n, 2 * n + 2));
    expect(new Set(attempts.map(({ id }) => id)).size).toBe(12);
    expect(pairs.filter(([x, y]) => x.case !== y.case || x.seed !== y.seed || x.system === y.system)).toEqual([]);
    expect(pairs.map(([x]) => x.repetition)).toEqual([1, 1, 1, 2, 2, 2]);
    expect(new Set(attempts.map(({ seed }) => seed)).size).toBe(6);
  });

  test('a seed depends only on the seed, the case and the repetition', () => {
    const seedOf = (...args) => plan(...args).plan.attempts.find((a) => a.case === 'a' && a.repetition === 1).seed;
    // The first 31 bits of: printf '[1,"a",1]' | sha256sum
    expect(seedOf()).toBe(0xf870a930 >>> 1);
    expect(seedOf({ repetitions: 5, systems: [SAVED] }, { 'd.json': JSON.stringify(CASES.slice(0, 1)) })).toBe(
      seedOf(),
    );
    expect(seedOf({ seed: 2 })).not.toBe(seedOf());
  });
});

describe('validation', () => {
  const problemsOf = (yaml, files = {}) => {
    try {
      makePlan(join(scratch({ ...FILES, ...files, 'b.yaml': yaml }), 'b.yaml'), BUILT_INS);
    } catch ({ problems }) {
      return problems.map(
        ({ file, line, message, suggestion }) => `${file.split('/').at(-1)}:${line} ${message} ${suggestion}`,
      );
    }
  };

  test('every mistake of config and dataset comes at once', () => {
    const yaml = `id: p
dataset: d.json
repetitons: 3
concurrency: 0
limits: { wall_time: 600, tokens: 5 }
systems:
  - { id: my.sys, command: [python3, adaptr.py] }
  - { id: two, adapter: reply }
  - id: TWO
    adapter: replay
    parameters: { form: ./saved }
  - { id: none, env: [KEY=abc] }
evaluators:
  - { id: checks, evaluator: checks, parameters: { time_limt: 5s } }
analysis:
  primary: check
  contrasts: [[two, tow]]
`;
    expect(problemsOf(yaml, { 'd.json': '[\n{"id": "a"}\n]' })).toEqual([
      'b.yaml:3 Unknown key repetitons. Did you mean "repetitions"?',
      'b.yaml:4 concurrency is 0. It must be at least 1.',
      'b.yaml:5 limits.wall_time is "600". Write a time with its unit, such as 500ms, 90s, 10m or 1h30m.',
      'b.yaml:5 Unknown key limits.tokens. Use one of: total_tokens, model_calls, cost, wall_time.',
      'b.yaml:7 systems[0].id is "my.sys". Use letters, digits, "-" and "_". A dot would break the attempt ids.',
      'b.yaml:7 There is no file adaptr.py. Paths are relative to this file.',
      'b.yaml:8 There is no built-in adapter "reply" for the task exercise. Did you mean "replay"?',
      'b.yaml:9 Two systems are called "TWO". Ids must differ by more than letter case.',
      'b.yaml:11 systems[2].parameters.from is missing. Add it.',
      'b.yaml:11 Unknown key systems[2].parameters.form. Did you mean "from"?',
      expect.stringMatching(/^b.yaml:12 systems\[3\].env\[0\] .* Give only the name of a variable/),
      'b.yaml:12 systems[3] names no program. Add "command", or "adapter" with one of: replay.',
      'b.yaml:14 Unknown key evaluators[0].parameters.time_limt. Did you mean "time_limit"?',
      'b.yaml:16 There is no evaluator "check". Did you mean "checks"?',
      expect.stringMatching(/^b.yaml:17 There is no system "tow"/),
      'd.json:2 This case has no brief. Add it, or name the field that has it under dataset.columns.',
    ]);
  });

  test.for([
    ['', 'The top level is empty.'],
    ['- a', 'The top level is a list of 1.'],
    ['id: p\ndataset: { path: d.json, limt: 1 }\nsystems: [{ id: a, command: [sh] }]', 'Did you mean "limit"?'],
    ['id: p\ndataset: d.json\nsystems: [{ id: a, command: sh adapter.sh }]', 'Write a list.'],
    ['id: p\ndataset: d.json\nsystems: [{ id: a, command: [./adapter.sh] }]', 'chmod +x'],
    ['id: p\ndataset: d.json\nsystems: [{ id: a, command: [sh, mon générateur.sh] }]', 'There is no file mon g'],
    ['id: p\ndataset: d.json\nrepetitions: 1e9\nsystems: [{ id: a, command: [sh] }]', 'It must be at most 1000.'],
    [
      'id: p\ndataset: d.json\nsystems: [{ id: a, command: [sh] }]\nevaluators: [{ id: e, command: [sh] }, { id: E, command: [sh] }]',
      'Two evaluators are called "E".',
    ],
    [
      'id: p\ndataset: d.json\nsystems: [{ id: a, command: [sh] }]\nanalysis: { strata: [level] }',
      'No case has the label "level".',
    ],
  ])('%j', ([yaml, message]) => {
    expect(problemsOf(yaml)).toEqual([expect.stringContaining(message)]);
  });

  test('a plan of too many attempts is refused', () => {
    const cases = Array.from({ length: 1001 }, (_, id) => ({ id, brief: 'b' }));
    expect(() => plan({ repetitions: 1000, systems: [MINE] }, { 'd.json': JSON.stringify(cases) })).toThrow(
      'The plan has 1,001,000 attempts.',
    );
  });

  test('any --set gives a plan, or is refused in words', async () => {
    const file = join(scratch({ ...FILES, 'b.yaml': JSON.stringify(CONFIG) }), 'b.yaml');
    const keys = ['systems', 'systems.mine', 'systems.0.command', 'systems.saved.parameters', 'evaluators', 'dataset'];
    const parts = fc.array(fc.constantFrom('0', 'id', 'length', 'from', 'columns', 'contrasts'), { maxLength: 2 });
    const values = ['null', '1', '1.10', 'x', '[]', '[[1, null]]', '[null]', '{}', '{a: *b}', '"', '""', '"\\0"'];
    const setting = fc
      .tuple(fc.constantFrom(...keys, 'analysis'), parts, fc.constantFrom(...values))
      .map(([key, rest, value]) => `${[key, ...rest].join('.')}=${value}`);
    const failure = (set) => {
      try {
        makePlan(file, BUILT_INS, { overrides: { set } });
      } catch (error) {
        return error instanceof ExgenError ? undefined : error;
      }
    };
    await fc.assert(
      fc.property(
        fc.array(setting, { minLength: 1, maxLength: 2 }),
        (set) => void expect(failure(set)).toBeUndefined(),
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  test('numbers where text is meant stay as they were typed', () => {
    const folder = scratch({
      ...FILES,
      'b.yaml': 'id: 2026\ndataset: d.json\nsystems: [{ id: 4, version: 1.10, command: [sleep, 0.50] }]',
    });
    expect(makePlan(join(folder, 'b.yaml'), BUILT_INS).plan).toMatchObject({
      id: '2026',
      systems: [{ id: '4', version: '1.10', command: ['sleep', '0.50'] }],
    });
  });
});

describe('a dataset with briefs in files, tags and extensions', () => {
  const files = {
    'd.yaml': `cases:
  - { id: a, brief: ./briefs/a.md, tags: [java], extensions: { difficulty: introductory, size: { classes: 2 } } }
  - { id: b, brief: ./briefs/b.md, tags: [streams, java], extensions: { difficulty: advanced } }`,
    'briefs/a.md': 'First.\n',
    'briefs/b.md': 'Second.\n',
  };

  test('loads unchanged, and strata can name its fields', () => {
    const strata = ['difficulty', 'extensions.size.classes', 'tags'];
    const { cases, plan: made } = plan({ dataset: 'd.yaml', analysis: { strata } }, files);
    expect(cases[0]).toEqual({
      id: 'a',
      brief: 'First.\n',
      tags: ['java'],
      extensions: { difficulty: 'introductory', size: { classes: 2 } },
    });
    expect(made.cases.map((each) => each.strata)).toEqual([
      { difficulty: 'introductory', 'extensions.size.classes': '2', tags: 'java' },
      { difficulty: 'advanced', tags: 'java, streams' },
    ]);
  });

  test('a misspelt extension is suggested', () => {
    expect(() => plan({ dataset: 'd.yaml', analysis: { strata: ['dificulty'] } }, files)).toThrow(
      'Did you mean "difficulty"?',
    );
  });
});
