import { dirname, join, relative } from 'node:path';
import { nest, type Tree } from '@exgen/files';
import { Sandbox, SandboxLost } from '@exgen/process';
import { ExgenError, type Isolation, type ToolVersions } from '@exgen/protocol';
import { toolchainFor } from './registry.ts';
import { summariseReport } from './suite-result.ts';
import type { Runner, SuiteResult, Testable, Variant } from './toolchain.ts';

const OUTPUT_BYTES = 64 * 2 ** 20;

export interface SuiteOptions {
  isolation: Isolation;
  memoryBytes: number;
  signal?: AbortSignal;
}

/** An exercise's tests in a live sandbox. Variants run one at a time, and none can affect the next. */
export interface Suite extends AsyncDisposable {
  versions: ToolVersions;
  /** What the program does is in the result. What this machine lacks is thrown, as an `environment` error. */
  run(variant: Variant): Promise<SuiteResult>;
}

export async function openSuite(exercise: Testable, { isolation, memoryBytes, signal }: SuiteOptions): Promise<Suite> {
  const runner = await toolchainFor(exercise).prepare(exercise);
  const sandbox = new Sandbox({ isolation, mounts: runner.mounts, signal });
  const mount = exercise.settings.mount || '.';

  const runOnce = async (variant: Variant): Promise<SuiteResult> => {
    await sandbox.reset();
    await sandbox.put(nest(overlay(nest(variant.files, mount), runner.tests), 'work'));
    const allowance = { timeMs: variant.timeLimitMs, memoryBytes, outputBytes: OUTPUT_BYTES };
    const report = await runner.run(sandbox, variant, allowance).catch((error: Error) => {
      throw error instanceof SandboxLost || signal?.aborted ? error : new ExgenError('environment', error.message);
    });
    const result = summariseReport(report, variant, {
      root: sandbox.root,
      fileOf: (path) => (runner.tests.has(path) ? join('tests', path) : join(variant.name, relative(mount, path))),
    });
    refuseAbsentPackage(runner, result);
    return result;
  };

  return {
    versions: runner.versions,
    async run(variant) {
      // Given no file, a framework would search the program for tests of its own.
      if (runner.testFiles.length === 0) {
        const message = 'No file in tests/ is named as the framework expects of a test file.';
        return { status: 'no-tests-ran', tests: [], diagnostics: [{ message }], timeMs: 0 };
      }
      // Once may be this machine's fault. Twice, in a new sandbox, is the program's.
      for (let tries = 0; tries < 2; tries++) {
        try {
          return await runOnce(variant);
        } catch (error) {
          if (!(error instanceof SandboxLost)) throw error;
        }
      }
      return {
        status: 'crash',
        tests: [],
        diagnostics: [{ message: 'It ended or froze the test runner.' }],
        timeMs: 0,
      };
    },
    [Symbol.asyncDispose]: () => sandbox[Symbol.asyncDispose](),
  };
}

/** Where one tree has a file and the other a folder, the upper one wins too. */
function overlay(lower: Tree, upper: Tree): Tree {
  const foldersOf = (path: string): string[] =>
    dirname(path) === '.' ? [] : [dirname(path), ...foldersOf(dirname(path))];
  const upperFolders = new Set([...upper.keys()].flatMap(foldersOf));
  const kept = [...lower].filter(([path]) => !upperFolders.has(path) && !foldersOf(path).some((f) => upper.has(f)));
  return new Map([...kept, ...upper]);
}

function refuseAbsentPackage(runner: Runner, { status, tests, diagnostics }: SuiteResult): void {
  if (status === 'passed') return;
  for (const { message } of [...diagnostics, ...tests]) {
    const absent = message && runner.absentPackage(message);
    if (absent) throw new ExgenError('environment', absent);
  }
}
