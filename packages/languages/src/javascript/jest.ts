import { encodeText, textOf } from '@exgen/files';
import { BUN } from '@exgen/process';
import { aliases } from '../core/suite/build.ts';
import type { Framework, PreparedFramework, SampleExercise, Testable } from '../core/suite/framework.ts';
import { refusingNodeWording } from './engine-wording.ts';
import { type Manifest, readManifest, scriptOption, scriptVariables, testsWithSettings } from './manifest.ts';
import { namedRunner } from './named-runner.ts';
import { findNode } from './node.ts';
import { OWN } from './own-packages.ts';
import { findRunner, openImportedPackages, openPackages, type Packages } from './packages.ts';
import type { Settings } from './runner/messages.ts';
import { runnerFiles } from './runner-files.ts';
import { runInServer } from './test-server.ts';
import { isTestFile, readTestSources } from './test-sources.ts';

/** The first whose tests run in jest-circus. */
const OLDEST = 27;
const CONFIG = /^jest\.config\.([cm]?[jt]s|json)$/;
const BABEL_CONFIG = /^(babel\.config\.|\.babelrc)/;
const SNAPSHOT_LINKS = ['goo.gl/fbAQLP', 'jestjs.io/docs/snapshot-testing'] as const;
/** Recursion overflows Bun's stack about where it does Node's. */
const LIKE_NODE = { BUN_JSC_useTailCalls: '0', BUN_JSC_maxPerThreadStackUsage: '1400000' };

export const JEST_SAMPLE: SampleExercise = {
  solution: { 'one.js': 'export default 1;' },
  tests: { 'one.test.js': "import one from './one.js'; test('one', () => expect(one).toBe(1));" },
};

export const jest: Framework = {
  names: ['jest'],
  tools: ['node'],
  sample: JEST_SAMPLE,
  isTestFile,
  isNamedBy: (exercise) => namedRunner(exercise) === 'jest',
  versions: async () => ({ node: (await findNode()).version }),
  async prepare(exercise) {
    const [node, manifest] = [await findNode(), readManifest(exercise)];
    const { files, packages: wanted, script, field } = manifest;
    const packages = await openPackages(manifest);
    const isDeclared = 'jest' in wanted || 'ts-jest' in wanted;
    const hasBabel = !!field('babel') || files.keys().some((path) => BABEL_CONFIG.test(path));
    const isBare = !isDeclared && !(hasBabel && Object.keys(wanted).some((name) => name.includes('babel')));
    const isNative =
      script.includes('--experimental-vm-modules') || (field('type') === 'module' && !hasBabel && !isBare);
    const config =
      scriptOption(manifest, '--config', '-c') ??
      files.keys().find((path) => CONFIG.test(path)) ??
      (field('jest') && files.has('package.json') ? 'package.json' : undefined);
    const env = scriptOption(manifest, '--env', '--testEnvironment');
    return prepareJest(exercise, manifest, packages, {
      engine: [node.path, ...(isNative ? ['--experimental-vm-modules'] : [])],
      mounts: node.mounts,
      node: [node.path],
      runner: isDeclared ? await findRunner('jest', OLDEST, packages) : undefined,
      options: { ...(config && { config }), ...(env && { env }) },
      isBare: isBare && !isNative,
    });
  },
};

/** For an exercise that names no runner: exgen's own Jest, which needs no Node. */
export async function prepareJestOnBun(exercise: Testable): Promise<PreparedFramework> {
  const manifest = readManifest(exercise);
  const setUp = { engine: BUN, env: LIKE_NODE, mounts: [], node: BUN, options: {}, isBare: true };
  return prepareJest(exercise, manifest, refusingNodeWording(await openImportedPackages(manifest)), setUp);
}

interface SetUp extends Pick<Settings, 'options' | 'isBare'> {
  engine: readonly string[];
  env?: Record<string, string>;
  mounts: string[];
  /** What a test gets when it starts `node`. */
  node: readonly string[];
  /** Default: exgen's own. */
  runner?: string;
}

async function prepareJest(
  exercise: Testable,
  manifest: Manifest,
  packages: Packages,
  setUp: SetUp,
): Promise<PreparedFramework> {
  const { engine, env, mounts, node, runner = OWN.jest, options, isBare } = setUp;
  const sources = await readTestSources(exercise.tests);
  const tests = testsWithSettings(exercise, manifest);
  // Jest 30 refuses the snapshots of earlier versions, for the link in their first line alone.
  for (const path of setUp.runner ? [] : tests.keys().filter((each) => each.endsWith('.snap')))
    tests.set(path, encodeText(textOf(tests, path).replace(...SNAPSHOT_LINKS)));
  // Jest steps through generators.
  sources.declared = sources.declared.map((test) => (test.body === 'generator' ? { ...test, body: undefined } : test));
  return {
    ...packages,
    mounts: [...mounts, ...packages.mounts, OWN.folder],
    tests,
    mayHaveTests: sources.files.length + sources.otherFiles.length > 0,
    run: runInServer({
      engine,
      env: { ...scriptVariables(manifest), ...env },
      script: 'jest-server.cjs',
      keepsTime: true,
      files: new Map([
        ...(await runnerFiles('jest-server.cjs', 'jest-transform.cjs')),
        ...aliases(['node'], node),
        ...aliases(['bun'], [process.execPath]),
      ]),
      settings: { packages: packages.folder, runner, isBare, options: { ...options, sucrase: OWN.sucrase } },
      sources,
    }),
  };
}
