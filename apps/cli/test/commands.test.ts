import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, exgen, makeStudy, start } from '@exgen/testing/cli';
import { ROOT, read, readAll, scratch, within, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';

function besideExamples() {
  const folder = scratch();
  symlinkSync(join(ROOT, 'examples'), join(folder, 'examples'));
  return folder;
}

test("the README's stages work as they are typed", async () => {
  const folder = besideExamples();
  const commands = [
    ...read(ROOT, 'README.md')
      .split('## One stage at a time')[1]
      .matchAll(/^bun run cli (.+?)( +#.*)?$/gm),
  ].map(([, args]) => args);
  expect(commands.length).toBeGreaterThan(8);
  for (const args of commands) expect({ args, ...(await exgen(folder, args)) }).toMatchObject({ args, code: 0 });
  const { systems, contrasts } = JSON.parse((await exgen(folder, 'report quickstart --json')).stdout);
  expect(systems).toMatchObject([
    { id: 'careful', planned: 12, successes: 12 },
    {
      id: 'sloppy',
      planned: 12,
      successes: 3,
      failures_by_check: { 'solution-passes': 5, 'starter-fails': 2, complete: 1 },
    },
  ]);
  // The careful system wins all six cases: p = 2 / 2^6.
  expect(contrasts).toMatchObject([{ a: 'careful', b: 'sloppy', difference: 0.75, p_value: 0.03125 }]);
});

test('the example adapters deliver the same candidate', async (context) => {
  await needs(context, 'python3');
  const folder = besideExamples();
  await exgen(folder, 'run examples/adapters/benchmark.yaml --isolation none');
  expect(JSON.parse((await exgen(folder, 'evaluate adapters --json')).stdout).evaluators).toMatchObject([
    { candidates: 1, verdicts: { accepted: 1 } },
  ]);
  expect(JSON.parse((await exgen(folder, 'status adapters --json')).stdout).outcomes.success).toBe(3);
});

test('init writes a study that reaches a site, and overwrites nothing', async () => {
  const folder = scratch();
  expect((await exgen(folder, 'init')).stdout).toContain('"dataset: exgen:core-1"');
  expect(existsSync(join(folder, decodeURI(/\$schema=(.*)/.exec(read(folder, 'benchmark.yaml'))[1])))).toBe(true);
  const { site, summary } = JSON.parse((await exgen(folder, 'study benchmark.yaml --isolation none --json')).stdout);
  expect([summary.systems[0].successes, existsSync(join(site, 'index.html'))]).toEqual([6, true]);
  // One system has nothing to be compared with.
  expect([summary.systems.length, existsSync(join(site, 'comparisons.html'))]).toEqual([1, false]);
  write(folder, { 'adapter.ts': 'mine' });
  expect([(await exgen(folder, 'init')).code, read(folder, 'adapter.ts')]).toEqual([2, 'mine']);
});

test('study picks up where it stopped', async () => {
  const study = makeStudy({ s: `if [ -e up ]; then ${DELIVER}; else say infrastructure_error '"halt":true'; fi` });
  expect((await study.exgen('study benchmark.yaml')).code).toBe(3);
  expect(existsSync(join(study.folder, '.exgen/releases'))).toBe(false);
  study.touch('up');
  for (let round = 0; round < 2; round++)
    expect((await study.json('study benchmark.yaml')).summary.systems[0].successes).toBe(1);
  expect(study.calls()).toHaveLength(2);
});

test('import turns an Exercism track into a study that replays it', async (context) => {
  await needs(context, 'pytest');
  const meta = {
    blurb: 'Double a number.',
    authors: ['a'],
    files: { solution: ['twice.py'], test: ['twice_test.py'], example: ['.meta/example.py'] },
  };
  const folder = scratch({
    'track/config.json': JSON.stringify({ exercises: { practice: [{ slug: 'twice', name: 'Twice', difficulty: 2 }] } }),
    'track/exercises/practice/broken/.meta/config.json': JSON.stringify(meta),
    ...within('track/exercises/practice/twice', {
      '.meta/config.json': JSON.stringify(meta),
      '.meta/example.py': 'from factor import F\ndef twice(n): return F * n\n',
      '.approaches/spoiler.md': 'spoiler',
      '.docs/introduction.md': 'First.',
      '.docs/instructions.md': 'Second.',
      '.docs/instructions.append.md': 'Third.',
      '.docs/hints.md': 'spoiler',
      'twice.py': 'def twice(n): pass\n',
      'factor.py': 'F = 2\n',
      'twice_test.py': 'from twice import twice\ndef test_it(): assert [twice(2), twice(3), twice(5)] == [4, 6, 10]\n',
    }),
  });
  expect(JSON.parse((await exgen(folder, 'import track --out out --json')).stdout)).toMatchObject({
    imported: ['twice'],
    skipped: [{ id: 'broken' }],
  });
  const bundle = readAll(join(folder, 'out/exercises/twice'));
  expect(Object.keys(bundle).join(' ')).toBe(
    'exercise.json solution/factor.py solution/twice.py starter/factor.py starter/twice.py statement.md tests/twice_test.py',
  );
  expect(bundle['statement.md']).toBe('First.\n\nSecond.\n\nThird.\n');
  expect(
    JSON.parse((await exgen(folder, 'study out/benchmark.yaml --isolation none --json')).stdout).summary.systems[0]
      .rate,
  ).toBe(1);
  expect((await exgen(folder, 'import track --out out')).code).toBe(2);
});

test('validate prints its mistakes, as text or as JSON', async () => {
  const folder = scratch({ 'b.yaml': 'id: x\nseeed: 1\n' });
  expect(await exgen(folder, 'validate b.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('b.yaml:2: Unknown key seeed. Did you mean "seed"?'),
  });
  expect(JSON.parse((await exgen(folder, 'validate b.yaml --json')).stdout)).toMatchObject({
    ok: false,
    problems: { length: 3 },
  });
});

test.for([
  'nonsense',
  'run',
  'plan gone.yaml',
  'status gone',
  'evaluate',
  'evaluate process x',
  'export x --format xml',
  'release verify .',
  'import . --out x',
])('"%s" is bad usage, without a stack trace', async (args) => {
  expect(await exgen(scratch(), args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: (?!.*\n\s+at )/s),
  });
});

test("an adapter's text cannot steer the terminal, swallow a row or become a formula", async () => {
  const message = String.raw`\u001b]0;title\u0007\u001b[2Jgone\u009b\u202e`;
  const study = makeStudy(
    { s: String.raw`printf '%s\n' '{"status":"failed","message":"${message}","model":"\u0001=1+1\u001b]"}'` },
    { cases: ['a', '=b'] },
  );
  const { stderr } = await study.exgen('run benchmark.yaml');
  const commands = ['show s a.s.1', 'show s a.s.1 --json', 'export s --format csv'];
  const [text, json, csv] = await Promise.all(commands.map(async (each) => (await study.exgen(each)).stdout));
  for (const each of [stderr, text, json]) expect(each).toContain('gone');
  expect(stderr + text + json + csv).toMatch(/^[\n\P{Cc}]*$/u);
  expect(stderr + text + json + csv).not.toContain('\u202e');
  expect(JSON.parse(json).tries[0].message).toBe(JSON.parse(`"${message}"`));
  expect(
    parse(csv, { columns: true })
      .map((row) => `${row.case} ${row.model}`)
      .sort(),
  ).toEqual(["'=b \uFFFD=1+1\uFFFD]", 'a \uFFFD=1+1\uFFFD]']);
});

test('on a terminal, progress is one line with counts and time left', async () => {
  const study = makeStudy(
    { s: `[ $(wc -l < calls.log) -gt 1 ] && await go; ${DELIVER}` },
    { cases: ['a', 'b'], concurrency: 1 },
  );
  let screen = '';
  const child = Bun.spawn([process.execPath, join(ROOT, 'apps/cli/src/main.ts'), 'run', 'benchmark.yaml'], {
    cwd: study.folder,
    env: { ...process.env, TERM: 'xterm' },
    terminal: { cols: 100, rows: 24, data: (_, bytes) => (screen += Buffer.from(bytes).toString()) },
  });
  await expect
    .poll(() => screen)
    .toMatch(/1\/2, 1 running, about .+ left/)
    .finally(() => study.touch('go'));
  expect([await child.exited, screen.includes('[1/2]')]).toEqual([0, false]);
});

test('doctor shows that JavaScript works with Bun alone', async () => {
  const { toolchains } = JSON.parse((await exgen(scratch(), 'doctor --json')).stdout);
  expect(toolchains).toContainEqual(expect.objectContaining({ name: 'bun', ok: true, versions: { bun: Bun.version } }));
});

test('site serve shows the example release on loopback', async () => {
  const { seen, child, ended } = start(scratch(), ['site', 'serve', '--port', '0']);
  await expect.poll(() => seen.stdout).toMatch(/http:\/\/127\.0\.0\.1:\d+\//);
  const [url] = /http\S+/.exec(seen.stdout);
  const { run } = JSON.parse(read(ROOT, 'examples/illustrative/release/release.json'));
  expect(await (await fetch(url)).text()).toContain(`release of the run ${run},`);
  expect((await fetch(`${url}..%2f..%2fpackage.json`)).status).toBe(404);
  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
});
