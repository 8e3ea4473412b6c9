import { join, relative } from 'node:path';
import { parseJson, textOf } from '@exgen/files';
import { BUN, type Execution, type Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import { aliases } from '../core/suite/build.ts';
import type { PreparedFramework, Testable, TestResult, Variant } from '../core/suite/framework.ts';
import { breakdownStatus } from '../core/suite/report.ts';
import { refusingNodeWording } from './engine-wording.ts';
import { type JunitCase, readJunit } from './junit.ts';
import { readManifest, scriptVariables } from './manifest.ts';
import { OWN } from './own-packages.ts';
import { linkPackages, openImportedPackages } from './packages.ts';
import { RUNNER_FOLDER } from './runner-files.ts';
import { unfocus } from './syntax/tests.ts';
import { checkReport, editTests, readTestSources } from './test-sources.ts';

const [REPORT, RUNNING] = ['report/junit.xml', 'report/running.json'];
const LOAD_ERROR = '(unhandled error)';

const RunningTest = z.object({ name: z.string(), path: z.string() });

/** Runs each variant in a `bun test` of its own. With `usesJest`, the global `expect` is Jest's. */
export async function prepareBunTest(exercise: Testable, usesJest: boolean): Promise<PreparedFramework> {
  const manifest = readManifest(exercise);
  const packages = await openImportedPackages(manifest);
  const sources = await readTestSources(exercise.tests);
  const { files } = sources;
  // It takes most of a run's time to load, and exgen's own probes assert nothing.
  const loadsExpect = usesJest && exercise.tests.keys().some((path) => /\bexpect\b/.test(textOf(exercise.tests, path)));
  return {
    ...(usesJest ? refusingNodeWording(packages) : packages),
    mounts: [RUNNER_FOLDER, OWN.folder, ...packages.mounts],
    tests: await editTests(exercise.tests, files, unfocus),
    mayHaveTests: files.length > 0,
    async run(sandbox, variant, allowance) {
      const env = {
        ...scriptVariables(manifest),
        EXGEN_RUNNING_TEST: join(sandbox.root, RUNNING),
        EXGEN_SEED: `${variant.seed ?? 0}`,
        EXGEN_AS_NODE: usesJest ? '1' : '',
        EXGEN_EXPECT: loadsExpect ? OWN.expect : '',
      };
      await sandbox.put(new Map([...aliases(['node'], BUN), ...aliases(['bun'], [process.execPath])]));
      await linkPackages(sandbox, packages);
      const argv = commandFor(variant, files, sandbox.root, loadsExpect);
      const execution = await sandbox.exec({ argv, env }, allowance);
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
      const buildErrors = [...unloaded, ...unlistedError(cases, execution)].map((each) => describeFailure(each, work));
      return checkReport({ execution, finished: true, buildErrors, ...toResults(loaded, work) }, sources, variant);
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

function commandFor(
  { select, seed = 0, shuffle, failFast }: Variant,
  files: string[],
  root: string,
  loadsExpect: boolean,
): string[] {
  const [bun, ...withoutSettings] = BUN;
  const pattern = select?.map((id) => RegExp.escape(id.replace(/^.*?::| #\d+$/g, '').replaceAll(' > ', ' '))).join('|');
  return [
    ...[bun, 'test', ...withoutSettings, '--preload', join(RUNNER_FOLDER, 'preload.ts'), '--pass-with-no-tests'],
    // Bun's limit per test is wall time, which a busy machine would pass. The supervisor keeps the time.
    ...['--timeout=2000000000', '--reporter=junit', `--reporter-outfile=${join(root, REPORT)}`],
    ...(pattern === undefined ? [] : [`--test-name-pattern=^(?:${pattern})$`]),
    ...(loadsExpect ? ['--define=expect=globalThis.$jestExpect'] : []),
    ...(shuffle ? ['--randomize', `--seed=${seed}`] : []),
    ...(failFast ? ['--bail'] : []),
    ...files.map((file) => `./${file}`),
  ];
}

function toResults(cases: JunitCase[], work: string): Record<'declared' | 'tests', TestResult[]> {
  const seen = new Map<string, number>();
  // By line, so that tests of one name get the same numbers in any order.
  const sorted = cases.toSorted((a, b) => a.file.localeCompare(b.file, 'en') || (a.line ?? 0) - (b.line ?? 0));
  const declared = sorted.map(({ file, line, names, skipped }): TestResult => {
    const name = `${file}::${names.join(' > ')}`;
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    return { id: number === 1 ? name : `${name} #${number}`, file, line, status: skipped ? 'skipped' : 'passed' };
  });
  const tests = declared.map((test, at): TestResult => {
    const each = sorted[at] as JunitCase;
    return each.failure ? { ...test, ...describeFailure(each, work), status: 'failed' } : test;
  });
  return { declared, tests };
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
