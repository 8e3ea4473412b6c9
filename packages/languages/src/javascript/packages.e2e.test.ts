import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSuite } from '../index.ts';

test('a package is fetched once, runs no install script, and cannot be changed', async (context) => {
  await needs(context, 'node', 'npm', 'sandbox');
  const folder = scratch();
  const manifest = { name: 'one', version: '1.0.0', scripts: { postinstall: `touch '${folder}/ran'` } };
  const files = { 'package/package.json': JSON.stringify(manifest), 'package/index.js': 'module.exports = 1;' };
  const tarball = await new Bun.Archive(files, { compress: 'gzip' }).bytes();
  using registry = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch({ url }) {
      const versions = { '1.0.0': { ...manifest, dist: { tarball: new URL('/one/-/one.tgz', url) } } };
      return url.endsWith('.tgz') ? new Response(tarball) : Response.json({ name: 'one', versions });
    },
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['npm_config_registry', 'NPM_CONFIG_REGISTRY']) vi.stubEnv(name, `${registry.url}`);
  vi.stubEnv('npm_config_cache', join(folder, 'npm'));
  vi.stubEnv('EXGEN_CACHE', join(scratch(), 'cache'));
  const tests = tree({
    '.npmrc': 'ignore-scripts=false',
    'package.json': '{ "dependencies": { "one": "^1" } }',
    'm.test.js': `test('a', () => expect(require('one')).toBe(1));
      test('b', () => expect(() => require('fs').writeFileSync(require.resolve('one'), '')).toThrow());`,
  });
  const exercise = { settings: { title: 't', language: 'javascript' }, solution: tree({}), tests };
  for (const offline of ['0', '1']) {
    vi.stubEnv('EXGEN_OFFLINE', offline);
    await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
    expect(await suite.run({ name: 'solution', files: tree({}), timeLimitMs: 30_000 })).toMatchObject({
      status: 'passed',
    });
    expect(Object.values(suite.versions)).toContain('one 1.0.0');
  }
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});
