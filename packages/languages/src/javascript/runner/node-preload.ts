// Runs before a test file of node:test.

import { describeError, emit } from './events.ts';
import { blockOutput } from './output.ts';
import { seededRandom, shuffle } from './seed.ts';

blockOutput();
const seed = Number(process.env.EXGEN_SEED);
Math.random = seededRandom(seed);

const order = seededRandom(seed);
// node:test has no order but that of the source, so exgen edits neighbouring tests into a call of this.
Object.defineProperty(globalThis, '$exgenShuffle', {
  value: (...declarations: (() => void)[]) => {
    for (const declare of shuffle(declarations, order)) declare();
  },
});

// A call of process.exit does not come by here.
process.once('beforeExit', () => emit('finished'));
process.on('uncaughtExceptionMonitor', (error) => {
  // Once a test has been declared, node:test listens and reports.
  if (process.listenerCount('uncaughtException') === 0) emit('build-error', describeError(error));
});
