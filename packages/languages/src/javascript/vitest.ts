import { aliases } from '../core/suite/build.ts';
import type { Framework } from '../core/suite/framework.ts';
import { readManifest, scriptOption, scriptVariables, testsWithSettings } from './manifest.ts';
import { namedRunner } from './named-runner.ts';
import { findNode } from './node.ts';
import { findRunner, installPackages, openPackages } from './packages.ts';
import { runnerFiles } from './runner-files.ts';
import { unfocus } from './syntax/tests.ts';
import { runInServer } from './test-server.ts';
import { editTests, isTestFile, readTestSources } from './test-sources.ts';

const CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((type) => `${tool}.config.${type}`),
);

export const vitest: Framework = {
  names: ['vitest'],
  tools: ['node'],
  sample: {
    solution: { 'one.js': 'export default 1;' },
    tests: { 'one.test.js': "import one from './one.js'; test('one', () => expect(one).toBe(1));" },
  },
  isTestFile,
  isNamedBy: (exercise) => namedRunner(exercise) === 'vitest',
  install: async () => installPackages(await defaultVitest()),
  versions: async () => ({ node: (await findNode()).version }),
  async prepare(exercise) {
    const [node, manifest] = [await findNode(), readManifest(exercise)];
    const isDeclared = 'vitest' in manifest.packages;
    const packages = await openPackages(manifest, isDeclared ? {} : await defaultVitest());
    const runner = await findRunner('vitest', 1, packages);
    const sources = await readTestSources(exercise.tests);
    const config =
      scriptOption(manifest, '--config', '-c') ?? CONFIGS.find((path) => manifest.files.has(path)) ?? false;
    const environment = scriptOption(manifest, '--environment');
    const hasGlobals = /\s--globals\b/.test(manifest.script) || !(isDeclared || config);
    const options = { config, ...(environment && { environment }), ...(hasGlobals && { globals: true }) };
    return {
      ...packages,
      mounts: [...node.mounts, ...packages.mounts],
      // Vite's bundler reserves its memory at once.
      reservesMemory: true,
      tests: await editTests(
        testsWithSettings(exercise, manifest),
        [...new Set(sources.declared.map(({ file }) => file))],
        unfocus,
      ),
      mayHaveTests: sources.files.length + sources.otherFiles.length > 0,
      sample: () => ({
        solution: { ...vitest.sample.solution, 'package.json': JSON.stringify({ dependencies: manifest.packages }) },
        tests: { 'one.test.js': `import { expect, test } from 'vitest'; ${vitest.sample.tests['one.test.js']}` },
      }),
      run: runInServer({
        engine: [node.path],
        env: scriptVariables(manifest),
        script: 'vitest-server.mjs',
        files: new Map([
          ...(await runnerFiles('vitest-server.mjs', 'vitest-setup.mjs')),
          ...aliases(['node'], [node.path]),
        ]),
        settings: { packages: packages.folder, runner, options },
        sources,
      }),
    };
  },
};

/** For an exercise that declares none. */
export async function defaultVitest(): Promise<Record<string, string>> {
  const isRecent = Bun.semver.satisfies((await findNode()).version, '^20.19 || >=22.12');
  return isRecent ? { vitest: '4.1.12', vite: '8.4.6' } : { vitest: '3.2.7', vite: '6.4.6' };
}
