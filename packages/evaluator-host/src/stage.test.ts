import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from '@exgen/runner';
import { DELIVER } from '@exgen/testing/cli';
import { read, write } from '@exgen/testing/files';
import { judge, NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { amendmentEffects, evaluate, readResults } from './index.ts';

async function generated(systems, script, settings = {}) {
  const run = await openRun(systems, { evaluators: [judge(script)], ...settings });
  await generate(run.ledger, run.planned, NO_BUILT_INS, {}, testControls());
  const selected = run.planned.plan.evaluators.map((evaluator) => ({ evaluator }));
  const go = async (options = {}, controls = testControls()) =>
    (await evaluate(run.ledger, selected, NO_BUILT_INS, options, controls))[0];
  return { ...run, go };
}

test('equal candidates of a case get one verdict, once, from an evaluator that is not told the system', async () => {
  const run = await generated({ first: DELIVER, second: DELIVER, empty: 'say completed' });
  expect(await run.go()).toMatchObject({ candidates: 1, evaluated: 1, verdicts: { accepted: 1 } });
  expect(await run.go()).toMatchObject({ evaluated: 0, verdicts: { accepted: 1 } });
  expect(run.calls('judged.log')).toHaveLength(1);
  expect(read(run.folder, 'request.json')).not.toMatch(/first|second/);
});

test('a crash of the evaluator is an error and no rejection, and only it is evaluated again', async () => {
  const script = `grep -q 'Brief b' request.json && [ ! -e fixed ] && exit 7; echo '{"verdict":"rejected"}'`;
  const run = await generated({ one: DELIVER }, script, { cases: ['a', 'b'] });
  expect(await run.go()).toMatchObject({
    verdicts: { rejected: 1, error: 1 },
    errors: [{ message: 'It exited with code 7.', candidates: 1 }],
  });
  run.touch('fixed');
  expect(await run.go()).toMatchObject({ evaluated: 1, verdicts: { rejected: 2, error: 0 } });
});

test('verdicts from two versions of a tool never mix, and an amendment shows what changed', async () => {
  const run = await generated(
    { one: DELIVER },
    `grep -q 'Brief b' request.json && [ ! -e fixed ] && exit 7; cat reply`,
    { cases: ['a', 'b'] },
  );
  write(run.folder, { reply: '{"verdict":"accepted","toolchains":{"tool":"1"}}' });
  await run.go();
  const before = readResults(run.ledger);
  write(run.folder, { fixed: '', reply: '{"verdict":"rejected","toolchains":{"tool":"2"}}' });
  await expect(run.go()).rejects.toThrow('judge ran with tool 1, and now with 2');
  expect(await run.go({ amend: true })).toMatchObject({ evaluated: 2, verdicts: { accepted: 0, rejected: 2 } });
  expect(amendmentEffects(run.ledger, before).changed).toContainEqual({
    attempt_id: 'a.one.1',
    before: 'success',
    after: 'rejected',
  });
});

test('a damaged candidate is named once the others have their verdicts', async () => {
  const run = await generated({ one: DELIVER }, undefined, { cases: ['a', 'b'] });
  rmSync(join(run.run, 'attempts/a.one.1/try-1/candidate/statement.md'));
  await expect(run.go()).rejects.toThrow('a.one.1/try-1/candidate');
  expect(run.ledger.records().evaluations.map((each) => each.case)).toEqual(['b']);
});

test('a cancelled evaluation leaves no record', async () => {
  const [run, controls] = [await generated({ one: DELIVER }, 'sleep 600'), testControls()];
  const ended = run.go({}, controls);
  await expect.poll(() => run.calls('judged.log')).toHaveLength(1);
  controls.cancel();
  expect([(await ended).evaluated, run.ledger.records().evaluations]).toEqual([0, []]);
});
