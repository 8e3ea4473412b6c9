import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, exgen, makeStudy } from '@exgen/testing/cli';
import { read, readAll, SMOKE_RELEASE, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';

test('a release is the same bytes each time, and sha256sum accepts it', async (context) => {
  await needs(context, 'sha256sum');
  const study = makeStudy({ s: `deliver; echo > "$out/tests/with spacé"; say completed` }, { cases: ['=a/b', 'c'] });
  for (const command of [
    'run benchmark.yaml',
    'evaluate s',
    'release create s --out one',
    'release create s --out two',
  ])
    await study.exgen(command);
  const [one, two] = ['one', 'two'].map((name) => join(study.folder, name));
  expect(readAll(one)).toEqual(readAll(two));
  expect(Bun.spawnSync(['sha256sum', '--strict', '-c', 'SHA256SUMS'], { cwd: one }).exitCode).toBe(0);
  // An export has the same rows, and goes on where they end.
  const [jsonl, csv] = await Promise.all(['jsonl', 'csv'].map((format) => study.exgen(`export s --format ${format}`)));
  expect(read(one, 'attempts.jsonl')).toBe(jsonl.stdout.replace(/,"labels":.*/g, '}'));
  const width = parse(read(one, 'attempts.csv'))[0].length;
  expect(parse(read(one, 'attempts.csv'))).toEqual(parse(csv.stdout).map((row) => row.slice(0, width)));
  expect(read(one, 'attempts.csv')).toContain("\n'=a/b.s.1,'=a/b,s,1,success,");
  expect(JSON.parse(read(one, 'summary.json'))).toEqual(await study.json('report s'));
});

test('a release holds no path, command, log, message or private field', async () => {
  const system = `deliver; echo PRIVATE-log >&2; say completed "\\"message\\":\\"PRIVATE\\",\\"extra\\":\\"PRIVATE\\",\\"model\\":\\"$PWD/m.gguf\\""`;
  const answer = {
    verdict: 'accepted',
    message: 'PRIVATE',
    metrics: { n: 1, text: 'PRIVATE' },
    checks: [{ id: 'c', status: 'warn', extra: 'PRIVATE', message: 'at /home/PRIVATE/x.py' }],
  };
  const study = makeStudy(
    { s: { script: system, command: ['sh', 's.sh', 'PRIVATE-argument'], parameters: { url: 'PRIVATE' } } },
    {
      cases: [{ id: 'a', brief: 'b', hidden: 'PRIVATE', labels: { shown: 'x', unused: 'PRIVATE' } }],
      evaluators: [{ id: 'e', command: ['echo', JSON.stringify(answer)], parameters: { rubric: 'PRIVATE' } }],
      analysis: { strata: ['shown'] },
    },
  );
  expect((await study.exgen('study benchmark.yaml')).code).toBe(0);
  for (const kind of ['releases', 'sites']) {
    const published = JSON.stringify(readAll(join(study.folder, '.exgen', kind, 's')));
    expect(published).toContain('.../m.gguf');
    expect(published).not.toMatch(/PRIVATE|s\.sh|exgen t\S+st-/);
  }
});

test("release create never costs a user's file", async () => {
  const study = makeStudy({ s: DELIVER });
  await study.exgen('run benchmark.yaml');
  const codeOf = async (flags) => (await study.exgen(`release create s ${flags}`)).code;
  expect([
    await codeOf('--out exercise --replace'),
    await codeOf('--out r'),
    await codeOf('--out r'),
    await codeOf('--out r --replace'),
  ]).toEqual([2, 0, 2, 0]);
  write(study.folder, { 'r/notes.txt': 'mine' });
  expect(await codeOf('--out r --replace')).toBe(2);
  expect(['exercise/statement.md', 'r/notes.txt'].map((path) => existsSync(join(study.folder, path)))).toEqual([
    true,
    true,
  ]);
});

describe('release verify', () => {
  const candidate = Object.keys(readAll(SMOKE_RELEASE)).find((path) => path.endsWith('statement.md'));
  const edit = (file, from, to) => (folder) => write(folder, { [file]: read(folder, file).replace(from, to) });
  const spoilt = (spoil) => {
    const folder = scratch();
    cpSync(SMOKE_RELEASE, folder, { recursive: true });
    spoil(folder);
    return folder;
  };
  const verify = (spoil) => exgen(spoilt(spoil), 'release verify . --json');

  test('the checked-in release verifies, also with a signature beside it', async () => {
    expect(
      await exgen(
        spoilt((folder) => write(folder, { 'SHA256SUMS.sig': 'x' })),
        'release verify .',
      ),
    ).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('signer was not checked'),
    });
  });

  test('a problem is a negative answer', async () => {
    const { code, stdout } = await verify(edit(candidate, '#', '!'));
    expect([code, JSON.parse(stdout)]).toMatchObject([1, { ok: false, problems: [{ file: candidate }] }]);
  });

  test('a newer format is refused with advice', async () => {
    expect(await verify(edit('release.json', /"format": \d+/, '"format": 99'))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Upgrade exgen'),
    });
  });
});
