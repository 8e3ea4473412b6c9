import { basename, dirname, join } from 'node:path';
import { type Tree, textOf, treeDigest } from '@exgen/files';
import type { Allowance, Sandbox } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { MANY_THREADS, mutantVariable, overlay } from '../core/suite/build.ts';
import type {
  Framework,
  PreparedFramework,
  SuiteOptions,
  Testable,
  TestReport,
  TestResult,
  Variant,
} from '../core/suite/framework.ts';
import { runInTurn } from '../core/suite/in-turn.ts';
import { KeptBuilds } from '../core/suite/kept-builds.ts';
import { breakdownStatus, notBuilt } from '../core/suite/report.ts';
import { findTests, type TestDeclaration } from '../core/suite/test-files.ts';
import { type Executable, openBuilder } from './build.ts';
import { completeManifest } from './manifest.ts';
import { readLibtest } from './report.ts';
import { syntax } from './syntax/index.ts';
import { findRust, isAtLeast } from './tool.ts';

const LOG = 'report/libtest.log';
/** The minor version of Rust from which libtest can stop at a failure. */
const STOPS_EARLY = 93;

export const cargoTest: Framework = {
  names: ['cargo'],
  sample: {
    solution: { 'src/lib.rs': 'pub fn one() -> i32 { 1 }\n' },
    tests: { 'tests/one.rs': '#[test]\nfn one() { assert_eq!(exercise::one(), 1); }\n' },
  },
  isTestFile: (path) => /(^|\/)(tests\/.*|test_[^/]*|([^/]*_)?tests?)\.rs$/.test(path),
  prepare,
};

interface TestSources {
  tests: Tree;
  declared: readonly TestDeclaration[];
  stopsEarly: boolean;
}

async function prepare(exercise: Testable, options: SuiteOptions): Promise<PreparedFramework> {
  const { tests } = exercise;
  const [builder, kept] = [await openBuilder(exercise, options), new KeptBuilds<Executable[]>()];
  const { files: rustFiles, declared } = await findTests(tests, (path) => path.endsWith('.rs'), syntax);
  const testFiles = rustFiles.filter(
    (path) => cargoTest.isTestFile(path) || declared.some(({ file }) => file === path),
  );
  const hasUnitTests = declared.some(({ file }) => isInCrate(file));
  const sources = { tests, declared, stopsEarly: isAtLeast(await findRust(), STOPS_EARLY) };
  return {
    ...builder,
    ...(testFiles.some((path) => /\bthread\b/.test(textOf(tests, path))) && MANY_THREADS),
    mayHaveTests: testFiles.length > 0,
    async run(sandbox, variant, allowance) {
      const files = overlay(variant.files, tests);
      const manifest = completeManifest(files, testFiles);
      if (/^\[\[test\]\][^[]*^harness\s*=\s*false/m.test(manifest.text))
        throw new ExgenError('environment', 'exgen does not support Rust tests with "harness = false".');
      const built = await kept.reuse(sandbox, treeDigest(files), async () => {
        const targets = hasUnitTests ? ['--tests'] : ['--test', '*'];
        const result = await builder.build(sandbox, manifest, ['test', '--no-run', '--workspace', ...targets]);
        return 'errors' in result
          ? result
          : { made: result.executables.map(({ path }) => path), about: result.executables };
      });
      if ('errors' in built) return notBuilt(built.errors);
      const programs = (built.about ?? []).filter(
        ({ isTest, source }) => isTest && (tests.has(source) || (hasUnitTests && isInCrate(source))),
      );
      return runInTurn(programs, variant, allowance, (program, left) =>
        runProgram(sandbox, program, dirname(manifest.path), sources, variant, left),
      );
    },
  };
}

function isInCrate(path: string): boolean {
  return /(^|\/)src\//.test(path);
}

async function runProgram(
  sandbox: Sandbox,
  { path, source, packageFolder }: Executable,
  workspace: string,
  { tests, declared, stopsEarly }: TestSources,
  variant: Variant,
  allowance: Allowance,
): Promise<TestReport> {
  // The unit tests of a crate are the program's own, but for those in files of the tests.
  const ours = tests.has(source)
    ? []
    : declared
        .filter(({ file }) => isInCrate(file))
        .map(({ file, scope, name }) => [moduleName(file), ...scope, name].join('::'));
  const options = [
    ...['--test-threads=1', '--nocapture', '--logfile', join(sandbox.root, LOG), '-Zunstable-options', ...ours],
    ...(variant.shuffle ? [`--shuffle-seed=${variant.seed ?? 0}`] : []),
    ...(variant.failFast && stopsEarly && tests.has(source) ? ['--fail-fast'] : []),
  ];
  const argv = ['/bin/sh', '-c', 'cd "./$0" && exec "$@" 2>&1', packageFolder, join(sandbox.root, path), ...options];
  // A stable libtest takes the options for shuffling only with RUSTC_BOOTSTRAP.
  const env = {
    RUSTC_BOOTSTRAP: '1',
    CARGO_MANIFEST_DIR: join(sandbox.root, 'work', packageFolder),
    ...mutantVariable(variant),
  };
  await sandbox.put(new Map([[LOG, new Uint8Array()]]));
  const execution = await sandbox.exec({ argv, env }, allowance);
  const output = `${execution.stdout}`;
  const results = readLibtest(output, `${(await sandbox.get(LOG)) ?? ''}`);
  const running = results.find(({ status }) => status === 'unreported');
  if (running) running.status = breakdownStatus(execution);
  const placed = results.map(({ id, file, line, ...result }): TestResult => {
    const namesakes = declared.filter(({ name }) => name === id.split('::').at(-1));
    const declaration = namesakes.find((each) => each.file === source) ?? namesakes[0];
    const place =
      file && !file.startsWith('/')
        ? { file: join(workspace, file), line }
        : { file: declaration?.file ?? source, line: declaration?.line ?? 1 };
    return { ...result, id: `${source}::${id}`, title: id, ...place };
  });
  const finished = !running && /^test result: /m.test(output);
  return { execution: { ...execution, stderr: output.slice(-1000) }, finished, tests: placed, buildErrors: [] };
}

function moduleName(file: string): string {
  return basename(file) === 'mod.rs' ? basename(dirname(file)) : basename(file, '.rs');
}
