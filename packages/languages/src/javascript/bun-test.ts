import { join, relative } from 'node:path';
import { encodeText, parseJson, textOf } from '@exgen/files';
import { BUN, type Execution, type Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import { aliases } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, Testable, TestResult, Variant } from '../core/suite/framework.ts';
import { breakdownStatus } from '../core/suite/report.ts';
import { findTests, type TestDeclaration, unreportedTests } from '../core/suite/test-files.ts';
import { applyEdits } from '../core/syntax/edits.ts';
import { withTree } from '../core/syntax/parse.ts';
import { type JunitCase, readJunit } from './junit.ts';
import { absentPackage } from './program.ts';
import { syntax, unfocus } from './syntax/index.ts';

const RUNNER_FOLDER = join(import.meta.dirname, 'runner');
const [REPORT, RUNNING] = ['report/junit.xml', 'report/running.json'];
const LOAD_ERROR = '(unhandled error)';

const RunningTest = z.object({ name: z.string(), path: z.string() });

export const bunTest: Framework = {
  names: ['bun', 'jest', 'vitest'],
  sample: {
    solution: { 'one.js': 'export default 1;' },
    tests: {
      'one.test.js': "import one from './one.js'; test('one', () => expect(one).toBe(1));",
    },
  },
  isTestFile: (path) => /\.(test|spec)\.[cm]?[jt]sx?$/.test(path),
  prepare,
};

async function prepare(exercise: Testable): Promise<PreparedFramework> {
  const { files, declared } = await findTests(exercise.tests, bunTest.isTestFile, syntax);
  const tests = new Map(exercise.tests);
  for (const file of files) {
    const text = textOf(tests, file);
    if (text) tests.set(file, encodeText(applyEdits(text, (await withTree(syntax, file, text, unfocus)) ?? [])));
  }
  return {
    mounts: [RUNNER_FOLDER],
    tests,
    absentPackage: (message) => absentPackage(message, exercise),
    async run(sandbox, variant, allowance) {
      const env = { EXGEN_RUNNING_TEST: join(sandbox.root, RUNNING), EXGEN_SEED: `${variant.seed ?? 0}` };
      await sandbox.put(aliases(['node'], BUN));
      await sandbox.put(aliases(['bun'], [process.execPath]));
      const execution = await sandbox.exec({ argv: commandFor(variant, files, sandbox.root), env }, allowance);
      const cases = readJunit((await sandbox.get(REPORT))?.toString() ?? '');
      if (!cases) {
        // With no test at all, Bun writes no report. Its words can make this a "no-tests-ran", never a pass.
        const finished = execution.code === 0 && /^Ran 0 tests/m.test(execution.stderr);
        return { execution, finished, tests: await cutOffTest(sandbox, execution), buildErrors: [] };
      }
      const work = join(sandbox.root, 'work');
      const ran = cases.filter(({ names }) => names.at(-1) !== LOAD_ERROR);
      // An error outside any test means that the file did not load, unless some of its tests ran.
      const unloaded = cases.filter((each) => !ran.some(({ file }) => file === each.file));
      const loaded = cases.filter((each) => !unloaded.includes(each));
      const results = toResults(loaded, declared, work);
      const { select } = variant;
      return {
        execution,
        finished: true,
        buildErrors: [...unloaded, ...unlistedError(cases, execution)].map((each) => describeFailure(each, work)),
        tests: select
          ? results.filter(({ id }) => select.includes(id))
          : [...results, ...unreportedTests(declared, (test) => ran.some((each) => isCaseOf(test, each)))],
      };
    },
  };
}

/** A file with several syntax errors is missing from Bun's report, and shows only in what it prints. */
function unlistedError(cases: readonly JunitCase[], { code, stderr }: Execution): JunitCase[] {
  if (code === 0 || cases.some(({ failure }) => failure)) return [];
  const [, file, trace] = /^(\S.*):\n\n# Unhandled error between tests\n([\s\S]*)/m.exec(stderr) ?? [];
  if (!file || !trace) return [];
  const message = /^error: (.*)/m.exec(trace)?.[1] ?? 'It does not load.';
  return [{ file, names: [LOAD_ERROR], line: undefined, skipped: false, failure: { message, trace } }];
}

function commandFor({ select, seed = 0, shuffle, failFast }: Variant, files: string[], root: string): string[] {
  const [bun, ...withoutSettings] = BUN;
  const pattern = select?.map((id) => RegExp.escape(id.replace(/^.*?::| #\d+$/g, '').replaceAll(' > ', ' '))).join('|');
  return [
    ...[bun, 'test', ...withoutSettings, '--preload', join(RUNNER_FOLDER, 'preload.ts'), '--pass-with-no-tests'],
    // Bun's limit per test is wall time, which a busy machine would pass. The supervisor keeps the time.
    ...['--timeout=2000000000', '--reporter=junit', `--reporter-outfile=${join(root, REPORT)}`],
    ...(pattern === undefined ? [] : [`--test-name-pattern=^(?:${pattern})$`]),
    ...(shuffle ? ['--randomize', `--seed=${seed}`] : []),
    ...(failFast ? ['--bail'] : []),
    ...files.map((file) => `./${file}`),
  ];
}

function toResults(cases: JunitCase[], declared: TestDeclaration[], work: string): TestResult[] {
  const seen = new Map<string, number>();
  // By line, so that tests of one name get the same numbers in any order.
  return cases
    .toSorted((a, b) => a.file.localeCompare(b.file, 'en') || (a.line ?? 0) - (b.line ?? 0))
    .map((each) => {
      const name = `${each.file}::${each.names.join(' > ')}`;
      const number = (seen.get(name) ?? 0) + 1;
      seen.set(name, number);
      const test = { id: number === 1 ? name : `${name} #${number}`, file: each.file, line: each.line };
      if (each.failure) return { ...test, ...describeFailure(each, work), status: 'failed' };
      if (declared.some((declaration) => declaration.expectedToFail && isCaseOf(declaration, each)))
        return { ...test, status: 'skipped', message: 'It is expected to fail.' };
      return { ...test, status: each.skipped ? 'skipped' : 'passed' };
    });
}

function isCaseOf({ file, name, line, endLine }: TestDeclaration, reported: JunitCase): boolean {
  if (file !== reported.file) return false;
  return (
    name === reported.names.at(-1) || (reported.line !== undefined && reported.line >= line && reported.line <= endLine)
  );
}

/** The failure, at the innermost line of its trace that is the candidate's. */
function describeFailure({ failure, file, line }: JunitCase, work: string): Finding & { file: string; line?: number } {
  const frames = (failure?.trace ?? '')
    .replaceAll(`${work}/`, '')
    .matchAll(/^[ \t]+at (?:.*\()?([^/:\n][^:\n]*):(\d+):\d+\)?$/gm);
  const frame = frames.find(([, path]) => /\.\w+$/.test(path ?? '') && !path?.startsWith('../'));
  return { message: failure?.message ?? '', file: frame?.[1] ?? file, line: frame ? Number(frame[2]) : line };
}

async function cutOffTest(sandbox: Sandbox, execution: Execution): Promise<TestResult[]> {
  const { data } = RunningTest.safeParse(parseJson((await sandbox.get(RUNNING))?.toString() ?? ''));
  if (!data) return [];
  const file = relative(join(sandbox.root, 'work'), data.path);
  return [{ id: `${file}::${data.name}`, status: breakdownStatus(execution), file }];
}
