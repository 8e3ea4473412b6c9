import { buildReport } from '@exgen/analysis';
import { exgen } from '@exgen/testing/cli';
import { ROOT, read, SMOKE_RELEASE } from '@exgen/testing/files';
import { side } from '@exgen/testing/results';
import { expect, test } from 'vitest';

const report = (args) => exgen(SMOKE_RELEASE, `report . ${args}`.trim());

test('report takes a release, and shows its full analysis', async () => {
  expect((await report('')).stdout).toMatch(
    /! Illustrative.*First try\ncareful +12\/12 .*careful is better than sloppy.*pass@2\n.*solution-passes +0 +5.*90th percentile/s,
  );
});

test('a chosen table goes to stdout, and what a CSV cannot hold to stderr', async () => {
  const { code, stdout, stderr } = await report('--format csv --table rates,cost');
  expect([code, stdout.split('\n').map((line) => line.split(',', 5).join())]).toEqual([
    0,
    ['table,system,successes,planned,rate', 'rates,careful,12,12,1', 'rates,sloppy,3,12,0.25', ''],
  ]);
  expect(stderr).toMatch(/no figure for the table cost.*Illustrative/s);
  expect(await report('--format latex --json')).toMatchObject({ code: 2, stdout: '' });
});

test('the help and the manual name every table', async () => {
  const { tables, empty } = buildReport(side({ s: 'S' }).summary);
  const [help, manual] = [(await report('--help')).stdout, read(ROOT, 'docs/results.md')];
  for (const name of [...tables.map((each) => each.name), ...empty])
    expect([name, help.includes(name), manual.includes(`| \`${name}\` |`)]).toEqual([name, true, true]);
});
