import { join } from 'node:path';
import { parseJson } from '@exgen/files';
import type { ToolVersions } from '@exgen/protocol';
import { z } from 'zod';
import { findTests, unreportedTests } from '../test-files.ts';
import type { Runner, Testable, Toolchain } from '../toolchain.ts';
import { findPython, RUNNER_FOLDER } from './interpreter.ts';
import { absentPackage } from './packages.ts';
import { readEvents } from './pytest-events.ts';

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const EVENTS = 'report/events.jsonl';

const ForkEnding = z.object({ code: z.int().nullable(), signal: z.string().nullable() });

export const pytest: Toolchain = {
  frameworks: ['pytest', 'unittest'],
  languages: ['python'],
  tools: ['python', 'pytest'],
  sample: {
    solution: { 'one.py': 'ONE = 1\n' },
    tests: { 'test_one.py': 'from one import ONE\ndef test_one(): assert ONE == 1\n' },
  },
  versions,
  prepare,
};

async function versions(): Promise<ToolVersions> {
  const { version, pytest } = await findPython();
  return { python: version, pytest };
}

async function prepare(exercise: Testable): Promise<Runner> {
  const python = await findPython();
  const { files, declared } = await findTests(exercise.tests, TEST_FILE);
  return {
    versions: await versions(),
    mounts: python.mounts,
    tests: exercise.tests,
    testFiles: files,
    absentPackage: (message) => absentPackage(message, exercise),
    async run(sandbox, { select = null, seed = 0, shuffle = false, failFast = false }, allowance) {
      const server = {
        // Without -B, variants of one length and second would share stale bytecode.
        argv: [python.executable, '-B', '-s', join(RUNNER_FOLDER, 'pytest_server.py')],
        // Numeric libraries would start a thread per core, past the limit on processes.
        env: { ...python.env, PYTHONHASHSEED: `${seed}`, PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1', OMP_NUM_THREADS: '1' },
      };
      const [folder, events] = [join(sandbox.root, 'work'), join(sandbox.root, EVENTS)];
      const execution = await sandbox.call(
        server,
        { folder, events, files, select, seed, shuffle, fail_fast: failFast },
        allowance,
      );
      const fork = ForkEnding.safeParse(parseJson(execution.stdout.toString())).data;
      const { names, ...report } = readEvents((await sandbox.get(EVENTS))?.toString() ?? '', { ...execution, ...fork });
      if (select || !report.finished) return report;
      const isReported = ({ name, file }: { name: string; file: string }): boolean =>
        names.has(name) || report.tests.some(({ id }) => id === file);
      return { ...report, tests: [...report.tests, ...unreportedTests(declared, isReported)] };
    },
  };
}
