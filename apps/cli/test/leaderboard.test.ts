import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { removeFolder } from '@exgen/files';
import { openResults, openStudies } from '@exgen/results';
import { buildSite } from '@exgen/site';
import { evaluateRun, releaseRun } from '@exgen/study';
import { exgen } from '@exgen/testing/cli';
import { ROOT, read, readAll, scratch, write } from '@exgen/testing/files';
import { testControls } from '@exgen/testing/runs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { hostSite } from './fixtures/browser.ts';
import { TWO_STUDIES } from './fixtures/two-studies.ts';

const folder = mkdtempSync(join(tmpdir(), 'exgen-board-'));
const at = (path) => join(folder, path);
// In the folder of the releases, where it must not be taken for one.
const site = at('board/site');
const host = hostSite(site);

beforeAll(async () => {
  write(folder, TWO_STUDIES);
  const cli = (args) =>
    Bun.$`${process.execPath} --no-env-file ${join(ROOT, 'apps/cli/src/main.ts')} ${args.split(' ')}`
      .cwd(folder)
      .quiet();
  await cli('plan north.yaml --lock');
  for (const [id, out] of [
    ['north', 'board/north'],
    ['south', 'south'],
    ['again', 'board/2026/again'],
  ]) {
    // rival's outage pauses the run.
    if ((await cli(`run ${id}.yaml`).nothrow()).exitCode === 3) await cli(`resume ${id} --no-pause`);
    await evaluateRun(at(`.exgen/runs/${id}`), { kind: 'plan' }, {}, testControls());
    await releaseRun(at(`.exgen/runs/${id}`), at(out), {});
  }
  await cli('site build board --out board/site');
});
afterAll(async () => {
  await host.close();
  removeFolder(folder);
});

test('a release of another evaluator is refused, and the advice to judge it again from its files works', async () => {
  const { code, stderr } = await exgen(folder, 'report board/north south');
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/\(version old\) in south.*adapter: replay, parameters: \{ from: "south", system: rival \}/s),
  ]);
  const [before, after] = ['south', 'board/2026/again'].map((path) => openResults(at(path)).attempts);
  const essence = ({ attempt_id, outcome, candidate_digest, usage }) => [attempt_id, outcome, candidate_digest, usage];
  expect(after.map(essence)).toEqual(before.map(essence));
  expect(after.map(({ wall_time_ms }) => wall_time_ms)).toEqual(after.map(() => null));
});

test('a folder of releases gives one table, and the figures of its site', async () => {
  const { stdout } = await exgen(folder, 'report board board/north --format csv --table rates,metrics --figures out');
  expect(stdout.match(/^rates,[^,]+,\d+,\d+/gm)).toEqual(
    ['ours,9', 'rival,1', 'base@again,1', 'base@north,1'].map((row) => `rates,${row},9`),
  );
  expect(stdout).toMatch(/^metrics,ours,.*,size,9,9,5,/m);
  expect(
    Object.keys(readAll(at('out')))
      .sort()
      .join(' '),
  ).toBe('contrasts.svg cost.svg outcomes.svg rates.svg strata-1.svg time.svg');
  expect(readAll(at('out'))).toEqual(readAll(join(site, 'figures')));
  expect(read(at('out/rates.svg'))).toMatch(/ours<.*100.0% \(70.1% to 100.0%\).*separate/s);
  expect(JSON.parse(read(site, 'data/leaderboard.json'))).toEqual(openStudies([at('board')]).summary);
});

test('every release must verify, and a site takes no run', async () => {
  const copy = scratch({ 'all/notes/a.txt': '' });
  cpSync(at('board/north'), join(copy, 'all/north'), { recursive: true });
  expect(openStudies([join(copy, 'all'), at('board/north')]).warnings).toEqual([
    expect.stringMatching(/Left out.*notes/),
    expect.stringContaining('share attempts of ours and base'),
  ]);
  write(copy, { 'all/north/summary.json': '{}' });
  await expect(buildSite([at('board/2026'), join(copy, 'all')], join(copy, 'site'))).rejects.toThrow('does not verify');
  await expect(buildSite([at('board/2026'), at('.exgen/runs/north')], join(copy, 'site'))).rejects.toThrow(
    'not a release',
  );
  expect(existsSync(join(copy, 'site'))).toBe(false);
});

test('every link of the leaderboard leads somewhere, and its studies lead back', () => {
  const pages = ['index', 'comparisons', 'cases', 'method', 'studies/north/attempts/c1.ours.1'];
  const links = pages.flatMap((page) =>
    [...read(site, `${page}.html`).matchAll(/ href="(?!data:)([^"?#]+)/g)].map(([, file]) => join(dirname(page), file)),
  );
  expect(links.filter((link) => !existsSync(join(site, link)))).toEqual([]);
  expect(links).toEqual(expect.arrayContaining(['studies/again/cases/c3.1.html', 'figures/cost.svg']));
  expect(read(site, 'studies/north/index.html')).toContain('href="../../index.html"');
});

test('in a browser, every page that ranks has the caveats first, and claims what the data allow', async (context) => {
  const page = await host.open(context, 'index.html', { viewport: { width: 360, height: 740 } });
  const text = (selector = 'main') => page.locator(selector).innerText();
  const ranking = [
    'index',
    'cases',
    'comparisons',
    ...['index', 'failures', 'comparisons'].map((each) => `studies/again/${each}`),
  ];
  for (const path of ranking) {
    await page.goto(`${host.url}${path}.html`);
    expect([
      path,
      await text('.heading + .notices'),
      await page.evaluate('document.documentElement.scrollWidth'),
    ]).toEqual([path, expect.stringContaining('rival has no result of its own for 8 of 9 attempts'), 360]);
  }
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await page.getByRole('link', { name: 'Comparisons', exact: true }).click();
  await page.waitForURL(`${host.url}comparisons.html`);
  expect((await page.locator('.claim').allInnerTexts()).slice(0, 3)).toEqual([
    'With results missing, these studies do not show that ours and rival differ.',
    'ours is better than base@again.',
    'ours is better than base@north.',
  ]);
  expect(await page.locator('.sides').first().textContent()).toMatch(/rival ahead.*ours ahead/s);
  await page.goto(`${host.url}studies/north/method.html`);
  expect(await text('#kind')).toMatch(/is confirmatory.*own program judge judged, outside the sandbox/);
  expect(await text()).not.toContain('evaluated in the sandbox');
  expect(await text('#exgen')).toContain('bun add -g');

  const figures = Object.values(readAll(join(site, 'figures')));
  const parse = (all) =>
    all.map((svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror, b'));
  expect(await page.evaluate(parse, figures)).toEqual(Array(6).fill(null));
  expect(host.complaints).toEqual([]);
});

test("the pages of a release of format 1 follow today's rules, and tell its amendment in words", async () => {
  const out = scratch();
  await buildSite(join(ROOT, 'apps/cli/test/fixtures/format-1/releases/amended'), out);
  const text = (page) => read(out, `${page}.html`).replace(/<[^>]+>/g, '');
  for (const page of ['index', 'comparisons'])
    expect(text(page)).toMatch(
      /was ours against base, and is ours against rival.*Planned.*ours is better than base.*Added later.*With results missing/s,
    );
  expect(text('method')).toMatch(/Planned comparisons\s*ours against base\s*Added later\s*ours against rival/);
  expect(['index', 'comparisons', 'method'].map(text).join()).not.toMatch(/better than rival|analysis\.contrasts/);
});

test("a run's report has its human ratings, also in LaTeX", async () => {
  const copy = scratch();
  cpSync(join(ROOT, 'apps/cli/test/fixtures/format-1/runs/main'), join(copy, 'run'), { recursive: true });
  expect((await exgen(copy, 'report run --table ratings --format latex')).stdout).toMatch(
    /Human ratings.*Clarity \(1 to 5\) & steady & 2 & 2 & [\d.]+ & [\d.]+ to .*2 people rated 4 .*clarity 0.79/s,
  );
});
