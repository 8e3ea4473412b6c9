import { dirname, join } from 'node:path';
import { type Tree, textOf, treeDigest } from '@exgen/files';
import type { Allowance, Sandbox } from '@exgen/process';
import { inQuietRun } from '../core/machine/load.ts';
import { BUILD_ALLOWANCE, mutantVariable, overlay } from '../core/suite/build.ts';
import type {
  Framework,
  PreparedFramework,
  Testable,
  TestReport,
  TestResult,
  Variant,
} from '../core/suite/framework.ts';
import { runInTurn } from '../core/suite/in-turn.ts';
import { type Built, KeptBuilds } from '../core/suite/kept-builds.ts';
import { breakdownStatus, notBuilt } from '../core/suite/report.ts';
import { findTests, type TestDeclaration } from '../core/suite/test-files.ts';
import { type GoBuilder, openBuilder, RUN_SETTINGS } from './build.ts';
import { readPanic, readVerbose } from './report.ts';
import { syntax } from './syntax/index.ts';

/** Package testing writes this file once all tests have ended. Without it, what was printed proves nothing. */
const END_MARK = 'report/test-log';
const TIMER = /\btime\.(After|AfterFunc|NewTimer|NewTicker|Tick|Sleep|Since|Until)\(|\bWith(Timeout|Deadline)\(/;

export const goTest: Framework = {
  names: ['go'],
  sample: {
    solution: { 'one.go': 'package one\n\nfunc One() int { return 1 }\n' },
    tests: {
      'one_test.go':
        'package one\n\nimport "testing"\n\nfunc TestOne(t *testing.T) {\n\tif One() != 1 {\n\t\tt.Fail()\n\t}\n}\n',
    },
  },
  isTestFile: (path) => /_test\.go$/.test(path) && !/(^|\/)(testdata|vendor)\//.test(path),
  prepare,
};

/** One package's tests, built. */
interface TestProgram {
  path: string;
  folder: string;
  files: Tree;
  declared: readonly TestDeclaration[];
}

async function prepare(exercise: Testable): Promise<PreparedFramework> {
  const [builder, kept] = [await openBuilder(exercise), new KeptBuilds()];
  const { files: testFiles, declared } = await findTests(exercise.tests, goTest.isTestFile, syntax);
  const packages = [...Map.groupBy(testFiles, (path) => dirname(path))];
  return {
    ...builder,
    async run(sandbox, variant, allowance) {
      const files = overlay(variant.files, exercise.tests);
      const own = [...files.keys()].filter((path) => goTest.isTestFile(path) && !exercise.tests.has(path));
      if (own.length > 0) await sandbox.exec({ argv: ['rm', '--', ...own], env: {} }, BUILD_ALLOWANCE);
      const sources = packages.map(([, [first = '']]) => first);
      const built = await kept.reuse(sandbox, treeDigest(files), () => buildAll(builder, sandbox, files, sources));
      if ('errors' in built) return notBuilt(built.errors);
      const programs = packages.flatMap(([folder], at): TestProgram | [] => {
        const inPackage = declared.filter(({ file }) => dirname(file) === folder);
        return built.made.includes(outputFor(at)) ? { path: outputFor(at), folder, files, declared: inPackage } : [];
      });
      // A Go program reads the clock past the C library, and so past the idle clock.
      return runInTurn(programs, variant, allowance, (program, left) =>
        inQuietRun(
          sandbox,
          () => runPackage(sandbox, program, variant, left),
          (report) => failsByTimer(report, program),
        ),
      );
    },
  };
}

function outputFor(at: number): string {
  return `home/tests-${at}`;
}

async function buildAll(builder: GoBuilder, sandbox: Sandbox, files: Tree, sources: readonly string[]): Promise<Built> {
  const made: string[] = [];
  for (const [at, source] of sources.entries()) {
    const errors = await builder.build(sandbox, files, source, ['test', '-c'], outputFor(at));
    if (errors.length > 0) return { errors };
    // Build constraints may leave a package no test file, and then go writes nothing.
    const found = await sandbox.exec({ argv: ['test', '-f', `../${outputFor(at)}`], env: {} }, BUILD_ALLOWANCE);
    if (found.code === 0) made.push(outputFor(at));
  }
  return { made };
}

/** A panic fails its test and ends the program, so the tests that are left run in a new one. */
async function runPackage(
  sandbox: Sandbox,
  program: TestProgram,
  variant: Variant,
  allowance: Allowance,
): Promise<TestReport> {
  const tests: TestResult[] = [];
  let [filter, timeMs]: [string[], number] = [[], 0];
  for (;;) {
    const { hasPanicked, ...report } = await runOnce(sandbox, program, variant, filter, {
      ...allowance,
      timeMs: allowance.timeMs - timeMs,
    });
    tests.push(...report.tests);
    timeMs += report.execution.timeMs;
    const left = program.declared
      .map(({ name }) => name)
      .filter((name) => !tests.some(({ id }) => topLevel(id) === name));
    if (!hasPanicked || variant.failFast || left.length === 0)
      return {
        ...report,
        execution: { ...report.execution, timeMs },
        tests: tests.map((test) => placed(test, program)),
      };
    filter = [`-test.run=^(${left.join('|')})$`];
  }
}

async function runOnce(
  sandbox: Sandbox,
  { path, folder, files }: TestProgram,
  variant: Variant,
  filter: readonly string[],
  allowance: Allowance,
): Promise<TestReport & { hasPanicked: boolean }> {
  const options = [
    ...['-test.v', `-test.testlogfile=${join(sandbox.root, END_MARK)}`, ...filter],
    ...(variant.shuffle ? [`-test.shuffle=${variant.seed ?? 0}`] : []),
    ...(variant.failFast ? ['-test.failfast'] : []),
  ];
  await sandbox.put(new Map([[END_MARK, new Uint8Array()]]));
  const argv = ['/bin/sh', '-c', 'cd "./$0" && exec "$@"', folder, join(sandbox.root, path), ...options];
  const execution = await sandbox.exec({ argv, env: { ...RUN_SETTINGS, ...mutantVariable(variant) } }, allowance);
  const tests = readVerbose(`${execution.stdout}`, folder);
  const panic = execution.code === 2 ? readPanic(execution.stderr, join(sandbox.root, 'work'), files) : undefined;
  const running = tests.findLast(({ status }) => status === 'unreported');
  const culprit = running ?? tests.findLast(({ status }) => status === 'failed');
  if (panic && culprit) Object.assign(culprit, { status: 'failed', ...panic });
  else if (running) running.status = breakdownStatus(execution);
  const hasPanicked = !!panic && !!culprit;
  const finished = hasPanicked || !!(await sandbox.get(END_MARK))?.length;
  return { execution, finished, hasPanicked, tests, buildErrors: [] };
}

function topLevel(id: string): string {
  return id.replace(/^.*?::/, '').split('/')[0] ?? '';
}

function placed(test: TestResult, { folder, declared }: TestProgram): TestResult {
  const { file, line } = declared.find(({ name }) => name === topLevel(test.id)) ?? {};
  return { file, line, ...test, id: `${file ?? folder}::${test.id}`, title: test.id };
}

/** Whether a failed test, or any code outside the tests' own functions, sets a timer. */
function failsByTimer({ tests }: TestReport, { files, declared }: TestProgram): boolean {
  const failed = new Set(tests.filter(({ status }) => status === 'failed').map(({ id }) => topLevel(id)));
  const unharmed = declared.filter(({ name }) => !failed.has(name));
  const isSuspect = (path: string, line: number): boolean =>
    !unharmed.some((test) => test.file === path && line >= test.line && line <= test.endLine);
  const setsTimer = (path: string): boolean =>
    textOf(files, path)
      .split('\n')
      .some((text, at) => TIMER.test(text) && isSuspect(path, at + 1));
  return failed.size > 0 && files.keys().some((path) => path.endsWith('.go') && setsTimer(path));
}
