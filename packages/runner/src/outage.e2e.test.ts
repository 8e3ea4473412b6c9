import { settleTry } from '@exgen/analysis';
import { DELIVER } from '@exgen/testing/cli';
import { NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { generate } from './index.ts';

/** Three cases. The attempts that make the `calls` fail, until the file `up` exists. */
async function study(calls, { says = '', ...settings } = {}) {
  const script = `case $(wc -l < calls.log) in ${calls}) touch "$state/hit";; esac
if [ -e "$state/hit" ] && [ ! -e up ]; then say infrastructure_error ${says}; else ${DELIVER}; fi`;
  const run = await openRun({ one: script }, { cases: [...'abc'], concurrency: 1, retries: 0, ...settings });
  const go = async (options = {}) => {
    const { state } = await generate(run.ledger, run.planned, NO_BUILT_INS, options, testControls());
    const lasts = [...run.ledger.tries().values()].map((tries) => settleTry(tries.at(-1), {}).status);
    return `${state} ${lasts.filter((status) => status === 'completed').length}`;
  };
  return { go, restore: () => run.touch('up') };
}

test.for([0, 1])('with %i retries, an outage at the last attempt pauses the run', async (retries) => {
  const { go, restore } = await study('3', { retries });
  expect(await go()).toBe('paused 2');
  restore();
  expect(await go()).toBe('finished 3');
});

test.for([0, 1])('with %i retries, a case that fails while the others work does not', async (retries) => {
  expect(await (await study('1', { retries })).go()).toBe('finished 2');
});

test('a last case that keeps failing lets the run end, and is still tried again', async () => {
  const { go, restore } = await study('3');
  expect([await go(), await go(), await go(), await go()]).toEqual([
    'paused 2',
    'paused 2',
    'finished 2',
    'finished 2',
  ]);
  restore();
  expect(await go()).toBe('finished 3');
});

test('an outage that the adapter is sure of never costs an attempt, unless the user says so', async () => {
  const { go } = await study('1', { says: `'"outage":true'` });
  expect([await go(), await go(), await go(), await go()]).toEqual(Array(4).fill('paused 2'));
  expect(await go({ pause: false })).toBe('finished 2');
});

test('an error that the adapter puts down to the request pauses nothing', async () => {
  expect(await (await study('3', { says: `'"outage":false'` })).go()).toBe('finished 2');
});
