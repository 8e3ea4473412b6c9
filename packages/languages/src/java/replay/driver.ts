import { textOf } from '@exgen/files';
import type { ReplayDriver } from '../../core/replay/driver.ts';
import { textTree } from '../../core/suite/build.ts';
import { isSource } from '../builds.ts';
import { BATCH_FILE, RECORD_FILE } from './orders.ts';
import { spell, spellStep } from './spell.ts';
import { writeTests } from './write-tests.ts';

const TEST_LIBRARY = /\b(?:junit|assertj|hamcrest)\./;

/** The test runner rewrites the classes as it loads them, so no source changes. */
export const replay: ReplayDriver = {
  instrument: async (program) =>
    new Map([...program, ...textTree({ [RECORD_FILE]: [...program.keys()].filter(isSource).join('\n') })]),
  framework: 'junit',
  // The build file keeps the class path, and so the warm JVM. A suite needs a test file, even an empty one.
  tests: (own) =>
    new Map([
      ...[...own].filter(([path]) => !isSource(path) || !TEST_LIBRARY.test(textOf(own, path))),
      ...textTree({ 'ExgenBatch.java': '' }),
    ]),
  write: (batch) => textTree({ [BATCH_FILE]: JSON.stringify(batch) }),
  mostPrograms: 100,
  spell,
  spellStep,
  writeTests,
};
