import { basename, join } from 'node:path';
import { textOf } from '@exgen/files';
import { overlay } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, Testable, TestResult } from '../core/suite/framework.ts';
import { EVENTS, readEvents } from '../core/suite/report.ts';
import { findTests, type TestDeclaration, unreportedTests } from '../core/suite/test-files.ts';
import { earlyImports, slowImports } from './early-imports.ts';
import { findPython, pythonVersions } from './interpreter.ts';
import { findPytest, installPytest } from './packages.ts';
import { findPytestConfig } from './pytest-config.ts';
import { forkServer } from './server.ts';
import { hashSeedFor } from './syntax/hashes.ts';
import { syntax } from './syntax/index.ts';

export const CALL_RUNNER = 'test_exgen_calls.py';
/** The exercise's settings must not hide the probe's calls, or turn a warning into what a call does. */
const PROBE_OPTIONS = ['-o', 'python_functions=test', '-o', 'python_classes=Test', '-o', 'filterwarnings='];
const PROBE_KEEPS = /^(--(import|asyncio)-mode|(-o|--override-ini=)pythonpath)=/;
/** As `python -m unittest` finds them. */
const UNITTEST_FILE = /(^|\/)test\w*\.py$/;
const USAGE_ERROR = 4;

export const pytest: Framework = {
  names: ['pytest', 'unittest'],
  tools: ['python', 'pytest'],
  sample: {
    solution: { 'one.py': 'ONE = 1\n' },
    tests: { 'test_one.py': 'from one import ONE\ndef test_one(): assert ONE == 1\n' },
  },
  isTestFile: (path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path),
  startsAnewForSeed: async ({ solution, tests }) =>
    (await hashSeedFor(1, tests.has(CALL_RUNNER) ? solution : overlay(solution, tests))) !== 0,
  install: async () => installPytest(await findPython()),
  async versions() {
    const python = await findPython();
    return { ...pythonVersions(python), pytest: findPytest(python).version };
  },
  prepare,
};

async function prepare(exercise: Testable): Promise<PreparedFramework> {
  const server = await forkServer('pytest_server.py', exercise, findPytest(await findPython()).path);
  const config = findPytestConfig(exercise);
  const tests = new Map([...exercise.tests, ...(config?.files ?? [])]);
  const isProbe = tests.has(CALL_RUNNER);
  const isTest = (path: string): boolean =>
    pytest.isTestFile(path) || (!isProbe && UNITTEST_FILE.test(path) && /\bTestCase\b/.test(textOf(tests, path)));
  const { files, declared } = await findTests(tests, isTest, syntax);
  const others = config && !isProbe ? [...tests.keys()].filter((path) => !isTest(path)) : [];
  const options = config?.options.filter((option) => !isProbe || PROBE_KEEPS.test(option)) ?? [];
  const slowModules = slowImports(overlay(exercise.solution, tests));
  return {
    ...server.dependencies,
    links: asksForSubmission(exercise) ? submissionLinks(exercise) : undefined,
    tests,
    mayHaveTests: files.length > 0 || others.some((path) => /\.(py|txt|rst|md)$/.test(path)),
    async run(sandbox, { files: program, select = null, seed = 0, shuffle = false, failFast = false }, allowance) {
      const inWork = (path: string): string => join(sandbox.root, 'work', path);
      const request = {
        events: join(sandbox.root, EVENTS),
        files: files.map(inWork),
        other_files: others.sort().map(inWork),
        options: config && [inWork(config.folder), ...options, ...(isProbe ? PROBE_OPTIONS : [])],
        needs_pytest: !isProbe && exercise.settings.framework?.toLowerCase() !== 'unittest',
        select,
        shuffle,
        fail_fast: failFast,
      };
      const work = overlay(program, tests);
      const execution = await server.call(sandbox, { ...request, seed }, allowance, {
        // The server must fork before pytest loads either.
        args: config ? ['--config'] : work.keys().some(isConftest) ? ['--conftest'] : [],
        hashSeed: await hashSeedFor(seed, isProbe ? program : work),
        imports: earlyImports(slowModules, work),
        result: EVENTS,
      });
      const events = execution.result ?? (await sandbox.get(EVENTS));
      const { declared: collected, ...report } = readEvents(events, execution);
      // A conftest.py that cannot be imported ends pytest before any plug-in hears of it.
      if (report.finished && execution.code === USAGE_ERROR && report.buildErrors.length === 0) {
        report.buildErrors.push({ message: execution.stderr.slice(-1500) });
      }
      if (select || !report.finished) return report;
      const missing = unreportedTests(declared, (test) => collected.some((item) => isItemOf(test, item)));
      return { ...report, tests: [...report.tests, ...missing] };
    },
  };
}

/** Tests that were written for Gradescope look there for the student's files. */
function asksForSubmission({ tests }: Testable): boolean {
  return tests
    .keys()
    .some((path) => path.endsWith('.py') && /check_submitted_files|\/autograder\//.test(textOf(tests, path)));
}

function submissionLinks({ settings }: Testable): Record<string, string> {
  return { '/autograder/submission': join('work', settings.mount ?? ''), '/autograder/source': 'work' };
}

/** Some file systems ignore case. */
function isConftest(path: string): boolean {
  return basename(path).toLowerCase() === 'conftest.py';
}

/** By its id, by the place of its function, which finds inherited tests too, or because its whole file was skipped. */
function isItemOf({ file, scope, name, line, endLine }: TestDeclaration, item: TestResult): boolean {
  if (item.id === file || item.id.replace(/\[.*/s, '') === [file, ...scope, name].join('::')) return true;
  return item.file === file && (item.line ?? 0) >= line && (item.line ?? 0) <= endLine;
}
