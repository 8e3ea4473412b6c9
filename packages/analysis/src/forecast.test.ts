import { expect, test } from 'vitest';
import { forecast } from './forecast.ts';

const attempts = ['a', 'b'].flatMap((system) => Array.from({ length: 10 }, () => ({ system })));
const limits = { wall_time_ms: 1000, total_tokens: 100, cost: 0.1 };
const plan = {
  attempts,
  limits,
  retries: 1,
  repetitions: 5,
  cases: [1, 2],
  systems: [1, 2],
  analysis: { confidence: 0.95, contrasts: [] },
};
const pace = { concurrency: 4, system_concurrency: {}, budget: {} };

test.for([
  ['every retry', {}, {}, { tries: 40, try_time_ms: 40_000, wall_time_ms: 10_000, total_tokens: 4000, cost: 4 }],
  ['a slow lane', {}, { system_concurrency: { a: 1 } }, { wall_time_ms: 20_000 }],
  ['more room than attempts', {}, { concurrency: 1000 }, { wall_time_ms: 2000 }],
  ['a budget and the tries under way', {}, { budget: { cost: 1 } }, { cost: 1.4, total_tokens: 4000 }],
  [
    'no limits',
    { limits: {} },
    { budget: { cost: 1 } },
    { tries: 40, wall_time_ms: null, total_tokens: null, cost: null },
  ],
  ['nothing left to run', { attempts: [] }, {}, { tries: 0, wall_time_ms: 0, cost: 0 }],
])('the most that a plan can cost, with %s', ([, ofPlan, ofPace, most]) => {
  expect(forecast({ ...plan, ...ofPlan }, { ...pace, ...ofPace }).most).toMatchObject(most);
});
