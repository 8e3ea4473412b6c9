import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listClaims } from '@exgen/analysis';
import { readZip } from '@exgen/files';
import { verifyRelease } from '@exgen/release';
import { buildSite } from '@exgen/site';
import { exgen } from '@exgen/testing/cli';
import { read, readAll, scratch, write } from '@exgen/testing/files';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hostStudy, PLANTED } from './fixtures/hosted-site.ts';

describe('the site of a study', () => {
  let hosted: Awaited<ReturnType<typeof hostStudy>>;
  beforeAll(async () => {
    hosted = await hostStudy();
  });
  afterAll(() => hosted?.close());

  const open = (context, path, options) => hosted.open(context, path, options);
  const cells = async (rows) => (await rows.allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  const PAGES = [
    ...['index', 'comparisons', 'failures', 'attempts', 'method'],
    ...['cases/c1.1', 'attempts/c1.weak.1', 'attempts/c2.mixed.1', 'attempts/c5.good.1', 'tests/c1.weak.1.1.2'],
  ].map((page) => `${page}.html`);

  test('without JavaScript, it shows the figures of summary.json, and claims no more than they do', async (context) => {
    const page = await open(context, 'index.html', { javaScriptEnabled: false });
    const { summary } = hosted;
    expect(summary.systems.map(({ id, successes }) => [id, successes])).toEqual([
      ['good', 16],
      ['mixed', 10],
      ['weak', 0],
    ]);
    expect(await page.getByRole('note').innerText()).toMatch(
      /Isolation: none.*mixed has no result of its own for 2.*In 16 attempts, good gave a candidate that/s,
    );
    expect(await page.locator('.claim').allInnerTexts()).toEqual([
      'good is better than weak.',
      'This study does not show that mixed and good differ.',
    ]);
    expect(await page.locator('.evidence').allInnerTexts()).toEqual(
      listClaims(summary).map(({ evidence }) => evidence),
    );
    for (const [at, { id, rate, low, high, successes, planned }] of summary.systems.entries()) {
      const row = page.locator('.rates tbody tr').nth(at);
      expect(await cells(row.locator('.name, .rate, .range, .tally'))).toEqual([
        id,
        percent(rate),
        `${percent(low)} to ${percent(high)}`,
        `${successes} / ${planned}`,
      ]);
      const [scale, dot] = await Promise.all(['svg', '.point circle'].map((part) => row.locator(part).boundingBox()));
      expect((dot.x + dot.width / 2 - scale.x) / scale.width).toBeCloseTo(rate, 2);
      const ends = await Promise.all(['x1', 'x2'].map((end) => row.locator('.interval line').getAttribute(end)));
      expect(ends.map(Number.parseFloat)).toEqual([expect.closeTo(low * 100, 1), expect.closeTo(high * 100, 1)]);
    }
    expect(await page.getByText('Better than', { exact: true }).count()).toBe(0);
    expect(await cells(page.locator('.outcomes tbody tr').nth(1).locator('.number'))).toEqual(['10', '2', '2', '2']);
    expect(await cells(page.getByRole('region', { name: 'Cost by system' }).locator('tbody tr'))).toEqual([
      'A good 8 0.5',
      'B mixed unknown unknown',
      'C weak 2 no success',
    ]);
    expect(await page.locator('figcaption').first().innerText()).toContain('Unknown, and not drawn: B.');
    await page.getByRole('link', { name: 'Attempts', exact: true }).click();
    expect(await page.locator('tbody tr').count()).toBe(48);
  });

  test('a reader gets from the rates to a case, to the line that failed, and to every test', async (context) => {
    const page = await open(context, 'index.html');
    await page.getByRole('link', { name: 'See why attempts fail' }).click();
    expect(await cells(page.locator('.causes tr', { hasText: 'kills-mutants' }).locator('td'))).toEqual([
      '0',
      '2',
      '16',
      '18',
    ]);
    await page.getByRole('link', { name: 'c1', exact: true }).click();
    expect(await cells(page.locator('.candidate').locator('.system .name, .tag'))).toEqual(
      'good|✓ success|mixed|✕ rejected|weak|✕ rejected'.split('|'),
    );
    await page.getByRole('link', { name: 'Open the attempt' }).last().click();
    expect(await page.locator('.finding mark').allInnerTexts()).toEqual(['*', '+']);
    const [list, skipped] = await Promise.all(
      ['.checks', '.checks .skip'].map((each) => page.locator(each).first().boundingBox()),
    );
    expect(skipped.width).toBeGreaterThan(list.width / 2);
    expect(await cells(page.locator('#diff').locator('.removed, .added'))).toEqual([
      '- return 0;',
      '+ return 2 * n;',
      `-${PLANTED}`,
    ]);
    await page.getByRole('link', { name: 'solution/double.js:2' }).click();
    expect(await cells(page.locator(':target, :target .keyword'))).toEqual(['return 2 * n;', 'return']);
    await page.getByText('1,200 tests: 1 crash, 1,199 passed').click();
    expect((await cells(page.locator('.tests tbody tr')))[0]).toMatch(/^1200 ✕ crash/);
    await page.getByRole('link', { name: 'See all 1,200 tests' }).click();
    await page.getByRole('link', { name: '2', exact: true }).click();
    expect(await page.locator('tbody th').allInnerTexts()).toEqual(
      Array.from({ length: 200 }, (_, n) => `${n + 1001}`),
    );
    expect(hosted.complaints).toEqual([]);
  });

  test.for(['chromium', 'firefox'])(
    'on a phone, statements read as a student sees them: %s',
    async (browser, context) => {
      const page = await open(context, 'attempts/c4.good.1.html', { browser, viewport: { width: 360, height: 740 } });
      expect(await page.locator('.brief').innerText()).toBe('Print a*b*c.\n\n-----Input-----\n1 2\n3');
      const statement = page.locator('#statement .prose');
      expect(await statement.innerText()).toMatch(/It costs \$5 and \$10\..*1~10 or 20~30\n2 4/s);
      expect(await statement.locator('math').first().textContent()).toBe('a∗b+c∗d');
      const [above, below] = await Promise.all(
        [0, 1].map((at) => statement.locator('mfrac > *').nth(at).boundingBox()),
      );
      expect(above.y + above.height).toBeLessThanOrEqual(below.y);
      expect(await page.evaluate('document.fonts.load("1em Maths").then(({ length }) => length)')).toBe(1);
      expect(await cells(statement.locator('.task'))).toEqual(['Double it Tests: two(), negative()']);
      expect(await statement.getByRole('img', { name: 'A class diagram of Scale, Twice, Shop' }).isVisible()).toBe(
        true,
      );
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
      expect(await cells(page.locator('.why').locator('.title, dd'))).toEqual([
        'The tests have a hole.',
        ...['double(7)', '14', '0'],
      ]);
      await page.goto(`${hosted.url}cases/c5.1.html`);
      expect(await page.locator('.brief :is(h3, h4, math)').allTextContents()).toEqual(['Halves', 'Input', 'n≤109']);
      await page.goto(`${hosted.url}failures.html`);
      await page.setViewportSize({ width: 360, height: 260 });
      await page
        .locator('.grid tbody tr')
        .last()
        .evaluate((row) => row.scrollIntoView({ block: 'end' }));
      expect((await page.locator('.grid thead th').last().boundingBox()).y).toBeGreaterThanOrEqual(0);
      await page.goto(hosted.url);
      const before = (cell) => getComputedStyle(cell, '::before').content;
      expect(await page.locator('td.range').first().evaluate(before)).toMatch(/95% interval|attr\(data-label\)/);
      expect(hosted.complaints).toEqual([]);
    },
  );

  test.for(['chromium', 'firefox'])('a search finds a title, and Back undoes only it: %s', async (browser, context) => {
    const page = await open(context, 'attempts.html?system=nope', { browser });
    const status = () => page.getByRole('status').innerText();
    expect(await status()).toBe('No attempt has the system “nope”. Choose from: good, mixed, weak.');
    await page.locator('[name=system]').selectOption('weak');
    await page.getByRole('searchbox').pressSequentially('factors');
    expect(await cells(page.locator('tbody th'))).toEqual(['c4 Three factors', 'c4 Three factors']);
    await page.evaluate('history.back()');
    await expect.poll(status).toBe('16 of 48 attempts');
    await page.getByRole('link', { name: 'c1', exact: true }).first().click();
    await page.locator('.why').waitFor();
    expect(await cells(page.locator('.verdict strong, .why dd'))).toEqual([
      'The check “kills-mutants” failed.',
      ...['double(3)', '6', '5'],
    ]);
    expect(hosted.complaints).toEqual([]);
  });

  test('the search, filters and order of the attempt table live in its URL', async (context) => {
    const page = await open(context, 'failures.html');
    const ids = () => page.locator('tbody a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
    await page
      .locator('.causes tr', { hasText: 'kills-mutants' })
      .getByRole('link', { name: '2', exact: true })
      .click();
    await expect.poll(ids).toEqual(['attempts/c1.mixed.1.html', 'attempts/c1.mixed.2.html']);
    await page.getByLabel('failed check').selectOption('');
    await page.getByRole('searchbox').fill('ABSTAINED');
    for (const _ of ['ascending', 'descending']) await page.getByRole('button', { name: 'rep.' }).click();
    expect(new URL(page.url()).search).toBe('?system=mixed&q=ABSTAINED&sort=-repetition');
    await page.reload();
    expect(await ids()).toEqual(['attempts/c2.mixed.2.html', 'attempts/c2.mixed.1.html']);
    await page.goBack();
    await expect.poll(ids).toEqual(['attempts/c2.mixed.1.html', 'attempts/c2.mixed.2.html']);
    await page.goto(`${Bun.pathToFileURL(join(hosted.site, 'attempts.html'))}?outcome=success`);
    expect(await page.getByRole('status').innerText()).toBe('26 of 48 attempts');
    expect(hosted.complaints).toEqual([]);
  });

  test.for([
    { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
    { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
  ])('no page has a serious axe violation or is wider than the screen: $colorScheme', async (options, context) => {
    const page = await open(context, 'index.html', options);
    const faults = [];
    for (const path of PAGES) {
      await page.goto(hosted.url + path);
      // Hundreds of like rows cost axe seconds, and show it nothing new.
      await page.locator('tbody tr:nth-child(n + 13)').evaluateAll((rows) => rows.map((row) => row.remove()));
      await page.locator('details').evaluateAll((all) => all.map((each) => (each.open = true)));
      const { violations } = await page.evaluate(
        `${axe.source}; axe.run({ resultTypes: ['violations'], preload: false })`,
      );
      for (const { id, impact, nodes } of violations)
        if (['serious', 'critical'].includes(impact)) faults.push(`${path}: ${id} at ${nodes[0].target}`);
      if (await page.evaluate('document.documentElement.scrollWidth > innerWidth')) faults.push(`${path} is too wide`);
    }
    expect(faults).toEqual([]);
  });

  test('planted scripts stay text, even in a browser that ignores the security policy', async (context) => {
    const page = await open(context, 'index.html', { bypassCSP: true });
    await page.goto(`${hosted.url}attempts.html?q=${encodeURIComponent(PLANTED)}&system=weak`);
    const planted = await page.locator('tbody a').first().getAttribute('href');
    for (const path of [...PAGES, planted, planted.replace('attempts/', 'cases/').replace('.weak', '')]) {
      await page.goto(hosted.url + path);
      expect([path, await page.locator('body').textContent(), await page.evaluate('window.ran')]).toEqual([
        path,
        expect.stringContaining(PLANTED),
        undefined,
      ]);
    }
    const statement = page.locator('.candidate .prose').last();
    expect(await statement.innerText()).toContain('link [image: picture] bold');
    expect(await statement.locator('strong').innerText()).toBe('bold');
    expect(hosted.complaints).toEqual([]);
  });

  test('every link leads to a page, a line or a download, and nothing else could run', () => {
    const files = readAll(hosted.site);
    const [broken, active] = [[], new Set()];
    for (const [path, html] of Object.entries(files).filter(([name]) => name.endsWith('.html'))) {
      const element = (tag) => {
        for (const [name, value] of tag.attributes) {
          if (/^(on|src)/.test(name)) active.add(`${path} ${value}`);
          if (name !== 'href' || value.startsWith('data:image/svg+xml,%3Csvg')) continue;
          const [, file, id] = /^([^?#]*)[^#]*#?(.*)$/.exec(value);
          const target = files[file ? join(dirname(path), file) : path];
          if (target === undefined || (id && !new RegExp(` id="?${id}[ ">]`).test(target)))
            broken.push(`${path} ${value}`);
        }
        if (/^(img|iframe|object|embed|style|base)$/.test(tag.tagName)) active.add(`${path} ${tag.tagName}`);
        if (tag.tagName === 'script' && !tag.hasAttribute('src')) active.add(`${path} script`);
      };
      new HTMLRewriter().on('*', { element }).transform(html);
    }
    expect([broken, [...active]]).toEqual([
      [],
      ['attempts.html attempt-rows.js', 'attempts.html assets/attempt-table.js'],
    ]);
    const downloads = Object.keys(files).filter((path) => path.startsWith('data/'));
    expect(downloads.filter((path) => !/(\.(json|jsonl|csv|cff|zip|tar\.gz)|SHA256SUMS)$/.test(path))).toEqual([]);
  });

  test('its downloads are the whole release, and each candidate', async () => {
    const folder = scratch();
    await Bun.$`tar -xzf ${join(hosted.site, 'data/release.tar.gz')} -C ${folder}`;
    const name = `s-${Bun.SHA256.hash(read(hosted.release, 'SHA256SUMS'), 'hex').slice(0, 8)}`;
    expect(readAll(join(folder, name))).toEqual(readAll(hosted.release));
    expect(verifyRelease(join(folder, name)).problems).toEqual([]);
    expect(read(hosted.site, 'method.html')).toContain(`tar -xzf ${name}.tar.gz\nexgen release verify ${name}<`);
    const zip = 'data/candidates/c1.weak.1.zip';
    for (const page of ['attempts/c1.weak.1.html', 'cases/c1.1.html'])
      expect(read(hosted.site, page)).toContain(`href="../${zip}" download`);
    const candidate = await readZip(readFileSync(join(hosted.site, zip)), zip);
    expect(Buffer.from(candidate.get('c1.weak.1/starter/page.html')).toString()).toBe(PLANTED);
  });

  test('site build takes only a release that verifies, and removes only what it made', async () => {
    const folder = scratch({ 'mine/index.html': 'mine' });
    const [release, site] = [join(folder, 'release'), join(folder, 'site')];
    cpSync(hosted.release, release, { recursive: true });
    await expect(buildSite(release, join(folder, 'mine'))).rejects.toThrow('exgen did not make it');
    expect(readAll(join(folder, 'mine'))).toEqual({ 'index.html': 'mine' });
    await buildSite(release, site, AbortSignal.abort());
    expect(existsSync(site)).toBe(false);

    cpSync(hosted.site, site, { recursive: true });
    const built = readAll(site);
    const added = { CNAME: 'kept', 'attempts/notes.html': 'kept', 'data/analysis.csv': 'kept' };
    write(site, added);
    write(release, { '.DS_Store': '', 'candidates/.DS_Store': '' });
    expect((await exgen(folder, 'site build release --out site')).stdout).toBe('Built site/index.html.\n');
    expect(readAll(site)).toEqual({ ...built, ...added });

    write(release, { 'summary.json': `${read(release, 'summary.json')} ` });
    expect(await exgen(folder, 'site build release --out other')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('summary.json'),
    });
  });
});
