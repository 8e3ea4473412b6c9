import { makePlan } from '@exgen/planner';
import { DELIVER } from '@exgen/testing/cli';
import { write } from '@exgen/testing/files';
import { NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { generate, planReuse } from './index.ts';

test('attempts with the same request are taken over, failures too, and those of a changed system are not', async () => {
  const { ledger, planned, file, folder, configure } = await openRun({ fails: 'say failed', edited: DELIVER });
  await generate(ledger, planned, NO_BUILT_INS, {}, testControls());
  write(folder, { 'edited.sh': 'true' });
  configure({ repetitions: 2 });
  const { outline, attemptsLeft } = await planReuse(ledger, makePlan(file, NO_BUILT_INS), [], NO_BUILT_INS);
  expect(outline).toEqual({
    run: 's',
    finished: 1,
    unfinished: 0,
    lost: ['1 attempt (a.edited.1), since the system edited changed'],
  });
  expect(attemptsLeft.map(({ id }) => id).sort()).toEqual(['a.edited.1', 'a.edited.2', 'a.fails.2']);
});
