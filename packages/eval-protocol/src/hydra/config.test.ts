// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Hydra's interpolations look like JavaScript's.
import { join } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { HydraConfig } from './config.ts';

function load(files, ...overrides) {
  const folder = scratch(typeof files === 'string' ? { 'c.yaml': files } : files);
  return new HydraConfig(folder, 'c', overrides, new Date(2025, 1, 3, 16, 5, 9));
}
const get = (config, key) => config.get(key, z.unknown());

const GROUPS = {
  'c.yaml':
    'defaults:\n  - shared\n  - data: small\n  - optional extra: none\n  - override hydra/job_logging: default\n  - _self_\ndata: { limit: 3 }\n',
  'shared.yaml': 'seed: 1\ndata: { limit: 9 }\n',
  'data/base.yaml': 'path: ???\nsplit: train\nlimit: null\n',
  'data/small.yaml': 'defaults: [base, _self_]\npath: small.jsonl\n',
  'data/large.yaml': 'defaults: [base]\npath: large.jsonl\nsplit: test\n',
  'trial/hot.yaml': '# A trial\n\n# @package _global_\nseed: 7\n',
};

test('defaults are merged in their order, each under its group', () => {
  expect(get(load(GROUPS), 'data')).toEqual({ path: 'small.jsonl', split: 'train', limit: 3 });
  expect(get(load(GROUPS, 'data=large'), 'data')).toEqual({ path: 'large.jsonl', split: 'test', limit: 3 });
  expect(get(load(GROUPS, '+trial=hot'), 'seed')).toBe(7);
  expect(get(load({ ...GROUPS, 'c.yaml': 'defaults: [_self_, shared]\nseed: 2' }), 'seed')).toBe(1);
  expect(get(load({ ...GROUPS, 'c.yaml': 'defaults: [{ data@a.b: small }]' }), 'a.b.split')).toBe('train');
  const derived = {
    ...GROUPS,
    'first.yaml': GROUPS['c.yaml'],
    'c.yaml': 'defaults: [first, { override data: large }]',
  };
  expect(get(load(derived), 'data.path')).toBe('large.jsonl');
});

test('a group may lie on the search path', () => {
  const other = scratch({ 'data/far.yaml': 'path: far.jsonl' });
  const config = load(`defaults: [{ data: far }]\nhydra: { searchpath: ["pkg://x", "file://${join(other)}"] }`);
  expect(get(config, 'data.path')).toBe('far.jsonl');
});

test.for([
  ['out/${now:%Y-%m-%d}/${now:%H-%M-%S}', 'out/2025-02-03/16-05-09'],
  ['${now:%y%j %I%p %a %b %S.%f %%f}', '25034 04PM Mon Feb 09.000000 %f'],
  ['${b.n}', 4],
  ['${b.list[1]}-${.sibling}-${..b.n}', 'y-s-4'],
  ['${b.${b.name}}', 4],
  ['${alias.n}', 4],
  ['${oc.env:EXGEN_TEST_SET}', '12'],
  ['${oc.decode:${oc.env:EXGEN_TEST_SET}}', 12],
  ['${oc.env:EXGEN_TEST_UNSET,http://a:1/v1}', 'http://a:1/v1'],
  ['${oc.env:EXGEN_TEST_UNSET, "a, b"}', 'a, b'],
  ['${oc.env:EXGEN_TEST_UNSET,${b.name}}', 'n'],
  ['${oc.select:b.none,5}', 5],
  ['${hydra:job.name} ${hydra.job.config_name}', 'c c'],
  ['\\${b.n} costs $5 {each}', '${b.n} costs $5 {each}'],
])('%s is %j', ([text, value]) => {
  vi.stubEnv('EXGEN_TEST_SET', '12');
  onTestFinished(() => void vi.unstubAllEnvs());
  const others = 'b: { n: 4, name: n, list: [x, y] }\nalias: ${b}\nnever: ${hydra.job.num}';
  expect(get(load(`a: { v: '${text}', sibling: s }\n${others}`), 'a.v')).toEqual(value);
});

test.for([
  ['a.b=0.5', { b: 0.5, c: [1, 2] }],
  ['a.b=null', { b: null, c: [1, 2] }],
  ["a.b='007'", { b: '007', c: [1, 2] }],
  ['a.b=Be brief: use # and =, please', { b: 'Be brief: use # and =, please', c: [1, 2] }],
  ['+a.d=[x,1]', { b: 1, c: [1, 2], d: ['x', 1] }],
  ['++a={b:False,e:{f:1e3}}', { b: false, c: [1, 2], e: { f: 1000 } }],
  ['a.c.1=${a.b}', { b: 1, c: [1, 1] }],
  ['~a.c', { b: 1 }],
  ['~a.c.0', { b: 1, c: [2] }],
  ['~a.x.y', { b: 1, c: [1, 2] }],
])('the override %s', ([override, value]) => {
  expect(get(load('a: { b: 1, c: [1, 2] }', override), 'a')).toEqual(value);
});

test('an override keeps the rest of a list, and what an alias shares', () => {
  const config = load('a: &same { list: [{ x: 1, y: 2 }, 3], z: 4 }\nb: *same', 'a.list.0.x=9', '~a.z');
  expect(get(config, 'a')).toEqual({ list: [{ x: 9, y: 2 }, 3] });
  expect(get(config, 'b')).toEqual({ list: [{ x: 1, y: 2 }, 3], z: 4 });
});

test('a wrong value is placed where it was given', () => {
  const number =
    (key, ...overrides) =>
    () =>
      load(GROUPS, ...overrides).get(key, z.int().max(2));
  expect(number('data.split')).toThrow(/data\/base.yaml:2: data.split is "train"/);
  expect(number('data.split', 'data=large')).toThrow('data/large.yaml:3: ');
  expect(number('data.limit')).toThrow('c.yaml:7: data.limit is 3');
  expect(number('seed', '+trial=hot')).toThrow('trial/hot.yaml:4: seed is 7');
  expect(number('seed', 'seed=x')).toThrow('The override of seed: seed is "x"');
});

test('text is read as the type that its key has', () => {
  const config = load('flag: no\nsize: 4_000\nname: 7');
  expect([config.get('flag', z.boolean()), config.get('size', z.int()), config.get('name', z.string())]).toEqual([
    false,
    4000,
    '7',
  ]);
});

test('unread keys are named at their top, but for those that an interpolation used', () => {
  const config = load('a: { used: "${base}", spare: 1, unset: null }\nbase: 2\nlog: { x: 1, y: 2 }', '+more=1');
  get(config, 'a.used');
  expect(config.unread()).toEqual(['a.spare', 'log', 'more']);
});

test.for([
  ['a: ${a}', [], 'a refers to itself'],
  ['\na: ${b}', [], 'c.yaml:2: a refers to b, which is not in the config'],
  ['a: ${b', [], 'never closed'],
  ['a: ???', [], 'Add a=VALUE'],
  ['a: ${oc.env:EXGEN_TEST_UNSET}', [], 'needs the variable EXGEN_TEST_UNSET'],
  ['a: ${eval:1}', [], 'uses the resolver eval'],
  ['defaults: [c]', [], 'c.yaml:1: Its defaults lead back to it'],
  ['defaults: [{ data: x }]', [], 'data/x.yaml'],
  ['- 1', [], 'A config is a mapping'],
  ['defaults:\n  - _self_\n  - absent', [], 'c.yaml:3: The defaults name a config that is not there'],
  ['a: ${b}\nb: { x: 1, y: 2 }', ['a.x=3'], 'a.x cannot be set: a is ${b}'],
  ['a: [1]', ['a.5=3'], 'a is a list with no item 5'],
  ['a: 1', ['a'], 'is not an override'],
  ['a: 1', ['a=1,2'], 'is a sweep'],
  ['a: 1', ['aa=1'], 'Did you mean "a"?'],
])('%j with %j is refused', ([text, overrides, message]) => {
  expect(() => {
    const config = load(text, ...overrides);
    get(config, 'a');
    config.unread();
  }).toThrow(message);
});

const doubling = (line) => Array.from({ length: 45 }, (_, at) => line(`k${at}`, `k${at + 1}`));
const keys = (line) => ['a: ${k0}', ...doubling(line), "k45: '\"'"].join('\n');

test.for([
  ['text', keys((own, next) => `${own}: \${${next}}\${${next}}`), 'grows too large'],
  ['lists', keys((own, next) => `${own}: ['\${${next}}', '\${${next}}']`), 'grows too large'],
  ['quotes', keys((own, next) => `${own}: ['x\${${next}}']`), 'grows too large'],
  ['braces', `a: ${'${'.repeat(20_000)}b${'}'.repeat(20_000)}`, 'nests more than 50'],
  [
    'defaults',
    {
      ...Object.fromEntries(doubling((own, next) => [`${own}.yaml`, `defaults: [${next}, ${next}]`])),
      ...{ 'c.yaml': 'defaults: [k0]', 'k45.yaml': '' },
    },
    'more than 1000 files',
  ],
])('%s that grow at each step are refused', ([, files, message]) => {
  expect(() => get(load(files), 'a')).toThrow(message);
});

const MARKS =
  '${ ${ } } { [ ] , : \\ \' " ??? . a b 0 toString __proto__ oc.decode: oc.select: now: % / @ _self_'.split(' ');
const text = fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 6 });
const key = fc.constantFrom('a', 'b', '0', 'defaults', 'hydra', 'searchpath', 'toString', '__proto__');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, 1, '${b}', '${a.0}'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3 }),
  ),
}));
const path = fc.array(key, { minLength: 1, maxLength: 3 }).map((names) => names.join('.'));

test('any config with any overrides is read or refused', async () => {
  const folder = scratch({ 'b.yaml': 'a: 1', '0/a.yaml': 'b: 2' });
  const override = fc.tuple(fc.constantFrom('', '+', '~'), path, fc.constant('='), text).map((parts) => parts.join(''));
  const endings = new Set();
  await fc.assert(
    fc.property(fc.dictionary(key, value, { maxKeys: 3 }), fc.array(override, { maxLength: 2 }), (tree, overrides) => {
      write(folder, { 'c.yaml': JSON.stringify(tree) });
      try {
        const config = new HydraConfig(folder, 'c', overrides, new Date());
        for (const name of ['a', 'b', 'toString', '__proto__', '0', 'defaults']) get(config, name);
        config.unread();
        endings.add('read');
      } catch (error) {
        if (!(error instanceof ExgenError)) throw error;
        endings.add('refused');
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect([endings.size, Object.keys(Object.prototype)]).toEqual([2, []]);
});

test('a quoted override gives its text, whatever marks it contains', async () => {
  const folder = scratch({ 'c.yaml': 'a: 1' });
  await fc.assert(
    fc.property(text, (given) => {
      fc.pre(!/\$\{|\\|^\?\?\?$/.test(given));
      const config = new HydraConfig(folder, 'c', [`a='${given.replaceAll("'", "\\'")}'`], new Date());
      expect(get(config, 'a')).toBe(given);
    }),
    { seed: 1 },
  );
});
