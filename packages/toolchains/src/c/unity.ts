import { basename, join } from 'node:path';
import { isTestFile } from '@exgen/exercise';
import type { Execution } from '@exgen/process';
import { EVENTS, readEvents } from '../events.ts';
import { NOTHING, unbuilt } from '../suite-result.ts';
import { type Declaration, findTests, unreportedTests } from '../test-files.ts';
import type { Report, Runner, Testable, TestResult, Toolchain } from '../toolchain.ts';
import { bringsUnity, buildTests, MAKEFILES } from './build.ts';
import { findCc, findMake } from './compilers.ts';

export const unity: Toolchain = {
  frameworks: ['unity'],
  languages: ['c'],
  tools: ['cc'],
  sample: {
    solution: { 'one.c': 'int one(void) { return 1; }\n' },
    tests: {
      'test_one.c': '#include "unity.h"\nint one(void);\nvoid test_one(void) { TEST_ASSERT_EQUAL_INT(1, one()); }\n',
    },
  },
  isTestFile: (path) => isTestFile('c', path),
  versions: async () => ({ cc: (await findCc()).version }),
  prepare,
};

async function prepare({ tests, solution }: Testable): Promise<Runner> {
  const { files, declared } = await findTests(tests, unity.isTestFile);
  const tools = [await findCc(), ...(MAKEFILES.some((name) => tests.has(name)) ? [await findMake()] : [])];
  return {
    versions: await unity.versions(),
    mounts: tools.flatMap(({ mounts }) => mounts),
    tests,
    testFiles: files,
    absentPackage(message) {
      const name =
        !bringsUnity(solution, tests) &&
        /\b(?:TEST|UNITY)_[A-Z0-9_]+(?=['’])|unity_\w+\.h(?=: No such file)/.exec(message)?.[0];
      return name
        ? `The exercise does not bring Unity, and exgen's stand-in lacks ${name}. Add unity.c, unity.h and unity_internals.h to tests/.`
        : undefined;
    },
    async run(sandbox, { files: program, select, shuffle, seed = 0, failFast }, allowance) {
      const built = await buildTests(sandbox, program, { tests, testFiles: files, declared });
      if ('errors' in built) return unbuilt(built.errors);
      const report: Report = { execution: NOTHING, finished: true, tests: [], buildErrors: [] };
      for (const path of built.programs) {
        const env = {
          EXGEN_EVENTS: join(sandbox.root, EVENTS),
          ...(select && { EXGEN_SELECT: ` ${select.map((id) => id.replace(/.*::/, '')).join(' ')} ` }),
          ...(shuffle && { EXGEN_SHUFFLE: `${seed}` }),
          ...(failFast && { EXGEN_FAIL_FAST: '1' }),
        };
        await sandbox.put(new Map([[EVENTS, new Uint8Array()]]));
        const spent = report.execution.timeMs;
        const execution = await sandbox.exec({ argv: [path], env }, { ...allowance, timeMs: allowance.timeMs - spent });
        const own = readEvents(await sandbox.get(EVENTS), execution);
        report.tests.push(
          ...explain(own.tests, execution, declared, built.programs.length > 1 ? basename(path) : undefined),
        );
        report.execution = { ...execution, timeMs: spent + execution.timeMs };
        // A program that never calls Unity has simply run no test.
        report.finished = own.finished || (own.tests.length === 0 && execution.code === 0);
        if (!report.finished || execution.excess || (failFast && own.tests.some(({ status }) => status !== 'passed')))
          break;
      }
      if (select || !report.finished) return report;
      const ran = new Set(report.tests.map(({ title }) => title));
      const notes = [{ message: "Tests count only when RUN_TEST runs them through Unity's own unity.c." }];
      return { ...report, notes, tests: [...report.tests, ...unreportedTests(declared, ({ name }) => ran.has(name))] };
    },
  };
}

/** Adds what Unity printed. Its text can explain a failure, or turn a pass into a skip, but it cannot make a pass. */
function explain(
  tests: TestResult[],
  { stdout }: Execution,
  declared: readonly Declaration[],
  program: string | undefined,
): TestResult[] {
  const lines = [...Bun.stripANSI(stdout.toString()).matchAll(/([^\s:]+):(\d+):(\w+):(FAIL|IGNORE)(?::\s*(.*))?$/gm)];
  return tests.map((test) => {
    const name = test.id;
    const [, path = '', line, , verdict, message] = lines.find((each) => each[3] === name) ?? [];
    const namesakes = declared.filter((each) => each.name === name);
    const declaration =
      namesakes.find(({ file }) => path.endsWith(file) || program?.endsWith(basename(file, '.c'))) ?? namesakes[0];
    const status = test.status === 'passed' && verdict === 'IGNORE' ? 'skipped' : test.status;
    const place = { file: declaration?.file, line: status === 'passed' || !line ? declaration?.line : Number(line) };
    return {
      id: `${program ?? declaration?.file ?? 'tests'}::${name}`,
      title: name,
      status,
      ...(status !== 'passed' && message && { message }),
      ...place,
    };
  });
}
