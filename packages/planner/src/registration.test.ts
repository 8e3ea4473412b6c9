import { join } from 'node:path';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { judge, NO_BUILT_INS } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { makePlan, matchRegistration, register } from './index.ts';

test('a registration is written once, matches its plan at any pace, and refuses another plan', async () => {
  const config = join(makeStudy({ one: DELIVER }, { evaluators: [judge()] }).folder, 'benchmark.yaml');
  const planWith = (...set) => makePlan(config, NO_BUILT_INS, { overrides: { set } });
  expect(matchRegistration(config, planWith().plan)).toBeUndefined();
  const first = await register(config, planWith(), NO_BUILT_INS, () => {});
  expect(await register(config, planWith(), NO_BUILT_INS, () => {})).toEqual(first);
  expect(matchRegistration(config, planWith('concurrency=9').plan)).toEqual(first);
  expect(() => matchRegistration(config, planWith('seed=2').plan)).toThrow(/seed.*--unregistered/s);
  await expect(register(config, planWith('seed=2'), NO_BUILT_INS, () => {})).rejects.toThrow('delete it');
});
