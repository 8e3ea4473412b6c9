import { join } from 'node:path';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { makePlan, replan, selectEvaluators, upgradePlan } from './index.ts';

const builtIns = (version) => ({
  adapters: [],
  evaluators: ['bundle', 'extra'].map((name) => ({ name, version, tasks: ['exercise'], parameters: z.object({}) })),
});
const messages = ({ changes }) => changes.map(({ message }) => message);

function startRun(overrides = {}) {
  const file = join(makeStudy({ one: DELIVER }).folder, 'benchmark.yaml');
  const { plan, cases } = makePlan(file, builtIns('1'), { overrides });
  return { file, run: { plan: () => plan, case: () => cases[0], overrides: () => overrides } };
}

test('an upgraded built-in changes the plan only in an amendment', () => {
  const { file, run } = startRun();
  const upgraded = ['the evaluator bundle changed (the built-in evaluator or its version)'];
  expect(replan(run, file, builtIns('2'))).toMatchObject({ changes: [], plan: { digest: run.plan().digest } });
  expect(messages(replan(run, file, builtIns('2'), { amend: true }))).toEqual(upgraded);
  expect(messages(upgradePlan(run, builtIns('2')))).toEqual(upgraded);
});

test('further settings come after those that the run remembers', () => {
  const { file, run } = startRun({ set: ['seed=5', 'concurrency=2'] });
  expect(replan(run, file, builtIns('1'), { set: ['concurrency=7'] })).toMatchObject({
    changes: [],
    plan: { seed: 5 },
    pace: { concurrency: 7 },
  });
});

test("a built-in is selected from the plan or added to it, unless its id is another's in other letter case", () => {
  const plan = startRun().run.plan();
  const select = (name, identities = []) =>
    selectEvaluators({ kind: 'built-in', name }, { name: 's', plan, identities }, builtIns('2'));
  expect(select('bundle')).toEqual([{ evaluator: plan.evaluators[0] }]);
  expect(select('extra')).toMatchObject([{ evaluator: { id: 'extra', evaluator: { version: '2' } } }]);
  expect(() => select('extra', [{ evaluator: { id: 'Extra' } }])).toThrow('letter case');
  expect(() => select('tests')).toThrow('is not for the task exercise');
});
