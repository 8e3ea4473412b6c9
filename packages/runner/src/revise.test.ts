import { replan } from '@exgen/planner';
import { DELIVER } from '@exgen/testing/cli';
import { judge, NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { adoptConfig } from './index.ts';

const adopt = ({ ledger, file }, amend, set) =>
  adoptConfig(ledger, replan(ledger, file, NO_BUILT_INS, { amend, set }), amend, testControls().reporter);

test('a new pace is remembered, and a new seed is refused even as an amendment', async () => {
  const run = await openRun({ one: DELIVER });
  adopt(run, false, ['concurrency=9']);
  expect(() => adopt(run, true, ['seed=2'])).toThrow('--id NEW --reuse');
  expect(run.ledger.overrides()).toEqual({ set: ['concurrency=9'] });
});

test('a changed evaluator is adopted only as an amendment, which is recorded', async () => {
  const run = await openRun({ one: DELIVER });
  run.configure({ evaluators: [judge('true')] });
  expect(() => adopt(run, false)).toThrow('--amend');
  adopt(run, true);
  expect(run.ledger.records().amendments).toMatchObject([
    { previous_plan_digest: run.planned.plan.digest, changes: ['the evaluator judge changed (command)'] },
  ]);
});
