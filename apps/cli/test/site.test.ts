import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, exgen, makeStudy } from '@test/cli';
import { ROOT, read, readAll, scratch, write } from '@test/files';
import { needs } from '@test/needs';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';

const ILLUSTRATIVE = join(ROOT, 'examples/illustrative/release');

/** Opens a site in Chromium, from a server that has it under a base path. */
async function browse(site) {
  const server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch: ({ url }) => new Response(Bun.file(join(site, new URL(url).pathname.replace(/^\/some\/base\//, '')))),
  });
  const browser = await chromium.launch({
    executablePath: Bun.which('chromium'),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--disable-quic',
    ],
  });
  onTestFinished(() => Promise.all([browser.close(), server.stop(true)]));
  const page = await browser.newPage({ bypassCSP: true });
  const strayRequests = [];
  page.on(
    'request',
    (request) => request.url().startsWith(`${server.url}some/base/`) || strayRequests.push(request.url()),
  );
  await page.goto(`${server.url}some/base/index.html`);
  return { page, strayRequests };
}

test('a reader gets from the rates to the line that failed', async (context) => {
  await needs(context, 'chromium');
  const folder = scratch();
  cpSync(ILLUSTRATIVE, join(folder, 'release'), { recursive: true });
  await exgen(folder, 'site build release --out site');
  const { page, strayRequests } = await browse(join(folder, 'site'));
  expect(await page.getByRole('note').innerText()).toMatch(/Illustrative.*Isolation: none/s);
  const rows = await page.locator('.rates').first().locator('tbody tr').allInnerTexts();
  expect(rows.map((row) => row.replace(/\s+/g, ' ').trim())).toEqual([
    'careful 12 / 12 100.0% 61.0% to 100.0%',
    'sloppy 3 / 12 25.0% 8.4% to 54.9%',
  ]);
  await page.getByRole('link', { name: 'Attempts', exact: true }).click();
  await page.getByTitle('leap-year.sloppy.1').click();
  await page.getByRole('link', { name: /^tests\/leap-year.test.js:\d+/ }).click();
  expect(await page.locator(':target').innerText()).toContain('isLeapYear(2000)');
  expect(strayRequests).toEqual([]);
});

test("a candidate's text stays text", async (context) => {
  await needs(context, 'chromium');
  const script = '<script>window.ran = 1</script><img src="http://127.0.0.1:9/a" onerror="window.ran = 1">';
  const study = makeStudy({ s: DELIVER }, { title: script, cases: [{ id: `../${script}`, brief: script }] });
  write(study.folder, {
    'exercise/statement.md': `${script}\n\n[link](javascript:window.ran=1) ![picture](http://127.0.0.1:9/b) **bold**`,
    'exercise/starter/page.html': script,
  });
  await study.exgen('study benchmark.yaml');
  const { page, strayRequests } = await browse(join(study.folder, '.exgen/sites/s'));
  await page.getByRole('link', { name: 'Attempts', exact: true }).click();
  await page.getByRole('link', { name: 'success' }).click();
  expect(await page.locator('.prose').last().innerText()).toContain(script);
  expect(await page.locator('.prose strong').innerText()).toBe('bold');
  expect(await page.locator('script, img, a[href^="javascript"]').count()).toBe(0);
  expect([await page.evaluate('window.ran'), strayRequests]).toEqual([undefined, []]);
});

test('site build takes only a release that verifies, and removes only what it made', async () => {
  const folder = scratch({ 'mine/index.html': 'mine' });
  cpSync(ILLUSTRATIVE, join(folder, 'release'), { recursive: true });
  expect((await exgen(folder, 'site build release --out mine')).code).toBe(2);
  expect(readAll(join(folder, 'mine'))).toEqual({ 'index.html': 'mine' });
  await exgen(folder, 'site build release --out site');
  const built = readAll(join(folder, 'site'));
  write(folder, { 'site/CNAME': 'kept', 'site/attempts/stale.html': '' });
  await exgen(folder, 'site build release --out site');
  expect(readAll(join(folder, 'site'))).toEqual({ ...built, CNAME: 'kept' });
  write(folder, { 'release/summary.json': `${read(folder, 'release/summary.json')} ` });
  expect(await exgen(folder, 'site build release --out other')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('summary.json'),
  });
});
