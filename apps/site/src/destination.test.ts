import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, readAll, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { checkDestination, installSite } from './destination.ts';
import { serveSite } from './serve.ts';

const OLD = { 'index.html': 'old', 'grid/2.html': 'old' };
const NEW = { 'index.html': 'new', 'tests/a.html': 'new' };
const RELEASE = '/no/release';

const install = (pages, out) => installSite(scratch(pages), out, checkDestination(RELEASE, out));
const pagesIn = (out) => Object.fromEntries(Object.entries(readAll(out)).filter(([path]) => /^\w.*\.html$/.test(path)));

/** Installs the new site in a process of its own, which `wrapper` starts. */
async function installUnder(wrapper, out) {
  const script = `const site = await import(${JSON.stringify(join(import.meta.dirname, 'destination.ts'))});
    const [pages, out] = process.argv.slice(1);
    await site.installSite(pages, out, site.checkDestination('${RELEASE}', out));`;
  const child = Bun.spawn([...wrapper, process.execPath, '-e', script, scratch(NEW), out], {
    cwd: ROOT,
    stderr: 'pipe',
  });
  return { code: await child.exited, stderr: await child.stderr.text() };
}

test('after a kill at any step, a folder with a first page is one whole site, and the next build finishes', async (context) => {
  await needs(context, 'linux', 'strace');
  const calls = '?rename,?renameat,renameat2';
  let step = 0;
  for (let code = 1; code !== 0; ) {
    const out = scratch();
    await install(OLD, out);
    write(out, { CNAME: 'mine' });
    ({ code } = await installUnder(
      ['strace', '-o', '/dev/null', '-e', `inject=${calls}:signal=KILL:when=${++step}`],
      out,
    ));
    expect([0, 137]).toContain(code);
    await expect.poll(() => readdirSync(out).join()).not.toContain('draft');
    if (existsSync(join(out, 'index.html'))) expect([OLD, NEW]).toContainEqual(pagesIn(out));
    await install(NEW, out);
    expect(readAll(out)).toEqual({
      ...NEW,
      CNAME: 'mine',
      '.nojekyll': '',
      '.exgen-site': 'index.html\ntests/a.html\n',
    });
  }
  expect(step).toBeGreaterThan(6);
});

const MINE = { CNAME: 'a', 'data/analysis.csv': 'b', 'grid/notes.html': 'c', 'data/candidates/best.zip': 'd' };
const STALE = { ...OLD, [`data/candidates/${'a'.repeat(64)}.zip`]: 'withheld', 'attempts/a.s.1.html': 'old' };

test.for([
  ['this version', (out) => install(STALE, out)],
  ['version 1', (out) => write(out, { ...STALE, '.exgen-site': 'attempts\ndata\ngrid\nindex.html\n' })],
])("a rebuild removes the files that %s wrote, and none of the user's", async ([, build]) => {
  const out = scratch({ '.DS_Store': '' });
  await build(out);
  write(out, MINE);
  await install(NEW, out);
  const { '.exgen-site': _, ...files } = readAll(out);
  expect(files).toEqual({ ...NEW, ...MINE, '.nojekyll': '', '.DS_Store': '' });
  expect(existsSync(join(out, 'attempts'))).toBe(false);
  await expect(install({ 'data/analysis.csv': 'ours' }, out)).rejects.toThrow('needs the name');
});

test('a disk that takes no byte costs no earlier site', async () => {
  const out = scratch();
  await install(OLD, out);
  const before = readAll(out);
  const { stderr } = await installUnder(['sh', '-c', 'trap "" XFSZ; ulimit -f 0; exec "$@"', 'sh'], out);
  expect([stderr, readAll(out)]).toEqual([expect.stringContaining('EFBIG'), before]);
});

test('a draft that outlived its machine is not taken for a foreign file', async () => {
  const out = scratch({ '.exgen-site.draft-1/new/index.html': 'half' });
  await install(NEW, out);
  expect(readdirSync(out).sort()).toEqual(['.exgen-site', '.nojekyll', 'index.html', 'tests']);
});

test('a port that is in use is refused before the release is read', async () => {
  using other = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response() });
  const serving = serveSite({ release: RELEASE, port: other.port, signal: new AbortController().signal }, () => {});
  await expect(serving).rejects.toThrow(`The port ${other.port} is in use`);
});
