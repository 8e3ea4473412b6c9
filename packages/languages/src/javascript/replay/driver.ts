import type { ReplayDriver } from '../../core/replay/driver.ts';
import { batchTests, writeBatch } from './batch.ts';
import { instrument } from './instrument.ts';
import { spell, spellStep } from './spell.ts';
import { writeTests } from './write-tests.ts';

export const replay: ReplayDriver = {
  instrument,
  framework: 'bun',
  tests: batchTests,
  write: writeBatch,
  spell,
  spellStep,
  writeTests,
};
