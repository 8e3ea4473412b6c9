import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox } from '@exgen/process';
import { scratch, tree, write } from '@exgen/testing/files';
import { expect, onTestFinished, test, vi } from 'vitest';
import { forkServer } from './server.ts';

test('a warm server that has imported an earlier version of a package is replaced', async () => {
  const venv = scratch();
  execFileSync('python3', ['-m', 'venv', '--without-pip', venv]);
  vi.stubEnv('EXGEN_PYTHON', venv);
  onTestFinished(() => vi.unstubAllEnvs());
  const site = join(venv, 'lib', readdirSync(join(venv, 'lib'))[0], 'site-packages');
  await using sandbox = new Sandbox({ isolation: 'none', mounts: [] });
  await sandbox.reset();
  await sandbox.put(tree({ 'work/main.py': 'import tiny\nprint(tiny.V, end="")' }));
  for (const version of ['1', '22']) {
    // The .pth file has the server import it before any fork.
    write(site, { 'tiny.py': `V = ${version}`, 'tiny.pth': 'import tiny\n', [`tiny-${version}.dist-info/RECORD`]: '' });
    const server = await forkServer('program_server.py', { settings: {}, solution: tree({}), tests: tree({}) });
    const { stdout } = await server.run(sandbox, { main: 'main.py', args: [], seed: 0 });
    expect(stdout.toString()).toBe(version);
  }
});
