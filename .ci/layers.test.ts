import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { ROOT, read } from '@exgen/testing/files';
import { expect, test } from 'vitest';

// From the top down. A package imports only from rows below its own.
const PLUG_INS = ['packages/adapters', 'packages/adapter-artemis'];
const STAGES = ['packages/planner', 'packages/runner', 'packages/evaluator-host', 'packages/release'];
const ROWS = [
  ['tools/bench', 'tools/schemas', 'apps/cli'],
  ['apps/site', 'packages/testing'],
  'adapter-test archive calibration eval-protocol queue reproduce review strengthen'
    .split(' ')
    .map((name) => `packages/${name}`),
  ['packages/study', 'packages/results'],
  ['packages/evaluators'],
  [...PLUG_INS, ...STAGES, 'packages/checks'],
  ...'analysis ledger datasets llm exercise witnesses languages telemetry process files markdown migrations terminal protocol'
    .split(' ')
    .map((name) => [`packages/${name}`]),
];

const packages = ['apps', 'packages', 'tools'].flatMap((top) =>
  readdirSync(join(ROOT, top)).map((name) => `${top}/${name}`),
);
const rowOf = (name) => ROWS.findIndex((row) => row.includes(name));

const imports = packages
  .filter((name) => name !== 'packages/testing')
  .flatMap((owner) =>
    [...new Bun.Glob('src/**/*.{ts,astro}').scanSync(join(ROOT, owner))]
      .filter((file) => !file.endsWith('.test.ts') && !file.includes('/fixtures/'))
      .flatMap((file) =>
        [
          ...read(ROOT, owner, file).matchAll(
            /(?:^(?:import|export|\}) [^'\n]*?from |^import |\bimport(?:\.meta\.resolve)?\()'([^']+)'/gm,
          ),
        ].map(({ 0: statement, 1: target, index, input }) => ({
          owner,
          file: join(owner, file),
          target,
          isType: statement.startsWith('import type ') || input.endsWith('typeof ', index),
        })),
      ),
  );

/** In the sandbox a runner's types are gone, and Vitest is the exercise's own. */
const needed = imports.filter(
  ({ file, target, isType }) => !(file.includes('/javascript/runner/') && (isType || target === 'vitest')),
);

test('every package has a row', () => {
  expect(packages.toSorted()).toEqual(ROWS.flat().toSorted());
});

test('a package imports only from the rows below its own', () => {
  const internal = imports.filter(({ target }) => target.startsWith('@exgen/'));
  const upward = internal.filter(({ owner, target }) => {
    const imported = packages.find((name) => name.split('/')[1] === target.split('/')[1]);
    return imported !== owner && (rowOf(imported) <= rowOf(owner) || target.split('/').length > 2);
  });
  expect(internal.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test("nothing reaches around a package's index", () => {
  const outside = imports.filter(({ owner, file, target }) => {
    const path = relative(ROOT, resolve(ROOT, dirname(file), target));
    return target.startsWith('.') && !path.startsWith(`${owner}/`) && path !== 'package.json';
  });
  expect(outside).toEqual([]);
});

test('analysis is pure, and what runs inside the sandbox stands alone', () => {
  expect(
    imports.filter(
      ({ owner, target }) => owner === 'packages/analysis' && /^(node:|bun|@exgen\/(ledger|process))/.test(target),
    ),
  ).toEqual([]);
  expect(
    needed.filter(({ file, target }) => /\/(inside|runner)\/[^/]+$/.test(file) && !/^(node:|bun:|\.\/)/.test(target)),
  ).toEqual([]);
});

test('the root package pins every library that the source imports, and no other', () => {
  const { dependencies } = JSON.parse(read(ROOT, 'package.json'));
  const libraries = needed
    .map(({ target }) => /^(?!\.|node:|bun:|@exgen\/)((?:@[^/]+\/)?[^/]+)/.exec(target)?.[1])
    // There is no package mdast: it names the types of Markdown trees.
    .filter((name) => name && name !== 'mdast');
  // Grammars are loaded by their path.
  expect([...new Set(libraries)].sort()).toEqual(
    Object.keys(dependencies).filter((name) => !name.startsWith('tree-sitter-')),
  );
  expect(Object.values(dependencies).filter((version) => !/^\d+\.\d+\.\d+$/.test(version))).toEqual([]);
});

test('a command starts without the libraries that only some commands need', () => {
  const script = "await import('@exgen/eval-protocol'); console.log(Object.keys(require.cache).join('\\n'))";
  const loaded = Bun.spawnSync([process.execPath, '-e', script], { cwd: ROOT }).stdout.toString();
  expect(loaded).toContain('node_modules/zod/');
  expect(loaded).not.toMatch(/node_modules\/(@opentelemetry|astro|fflate|pino|protobufjs|remark-\w+|yauzl)\//);
});

test('every property is awaited, or its test would pass while it fails', () => {
  const lines = [...new Bun.Glob('{apps,packages,tools}/**/*.test.ts').scanSync(ROOT)].flatMap((file) =>
    read(ROOT, file)
      .split('\n')
      .flatMap((line) => (line.includes('fc.assert(') ? `${file}: ${line}` : [])),
  );
  expect(lines.length).toBeGreaterThan(20);
  expect(lines.filter((line) => !/(await|return|=>) fc\.assert\(/.test(line))).toEqual([]);
});
