import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readManifest } from './manifest.ts';
import { namedRunner } from './named-runner.ts';

const exercise = (tests, solution = {}) => ({ settings: {}, solution: tree(solution), tests: tree(tests) });
const manifest = (content) => ({ 'package.json': JSON.stringify(content) });

test('only names and versions reach npm', () => {
  const kept = { a: '^1.2.0', '@b/c': '>=1 <3 || 4.x', d: 'latest', e: '' };
  const specifiers = [
    'user/repo',
    'git+ssh://h/r',
    'https://h/p',
    'file:..',
    '..',
    '~/p',
    'p.tgz',
    'npm:x@1',
    'workspace:*',
    5,
  ];
  const dependencies = {
    ...kept,
    '../up': '1',
    '--global': '1',
    ...Object.fromEntries(specifiers.map((each, at) => [`p${at}`, each])),
  };
  expect(readManifest(exercise(manifest({ dependencies }))).packages).toEqual(kept);
});

test('a lock file gives versions within the ranges, and nothing else', () => {
  const packages = { 'node_modules/a': { version: '1.4.0' }, 'node_modules/b': { version: 'https://h/b.tgz' } };
  const files = {
    ...manifest({ devDependencies: { a: '^1.2.0', b: '*' } }),
    'package-lock.json': JSON.stringify({ packages }),
  };
  expect(readManifest(exercise(files)).packages).toEqual({ a: '1.4.0', b: '*' });
});

test.for([
  [undefined, { 'a.test.js': "// import { test } from 'vitest';\njest.fn();", 'package.json': '{ not JSON' }],
  [undefined, manifest({ devDependencies: { '@types/jest': '29' } })],
  ['jest', { 'jest.config.mjs': '' }],
  ['jest', manifest({ jest: {} })],
  ['jest', manifest({ scripts: { test: 'jest --ci' }, devDependencies: { vitest: '4' } })],
  ['vitest', {}, manifest({ devDependencies: { vitest: '4' } })],
  ['vitest', { 'a.test.ts': 'import {\n  test,\n} from "vitest"', ...manifest({ devDependencies: { jest: '30' } }) }],
  ['node', manifest({ scripts: { test: 'node --import tsx --test' } })],
  ['node', { 'test/a.js': "const test = require('node:test');" }],
])('the runner is %s for %j', ([runner, tests, solution]) => {
  expect(namedRunner(exercise(tests, solution))).toBe(runner);
});
