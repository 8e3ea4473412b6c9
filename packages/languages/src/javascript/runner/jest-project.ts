// The exercise as Jest sees it: its config, its test files and its compiled sources.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Test, TestContext } from '@jest/test-result';
import type { Config } from '@jest/types';
import { ROOT, WORK } from './events.ts';
import type { Settings } from './messages.ts';
import { noteCoreModule } from './shared-state.ts';

const CACHE = join(ROOT, 'home/.jest');
const TRANSFORMER = join(ROOT, 'home/.exgen/jest-transform.cjs');
const SETTINGS_FILE = /(^|\/)(\.[^/]+|[^/]+\.config\.\w+|package\.json)$/;

export interface Project {
  globalConfig: Config.GlobalConfig;
  tests: Test[];
}

/** Loads a part of Jest, as the exercise's `jest` would. */
export function jestLoader(runner: string): NodeJS.Require {
  return createRequire(createRequire(runner).resolve('@jest/core'));
}

export function circusPath(load: NodeJS.Require): string {
  return createRequire(load.resolve('jest-config')).resolve('jest-circus/runner');
}

export async function openProject(load: NodeJS.Require, settings: Settings): Promise<Project> {
  const { readConfigs }: typeof import('jest-config') = load('jest-config');
  const Runtime: typeof import('jest-runtime').default = load('jest-runtime').default;
  const { sucrase, ...options } = settings.options;
  const argv = { _: [], $0: 'jest', config: '{}', ...options, ci: true, watchman: false, coverage: false };
  if (argv.config === '{}') argv.config = JSON.stringify({ rootDir: WORK });
  const { globalConfig, configs } = await readConfigs(argv, [WORK]);
  load('jest-resolve').default.clearDefaultResolverCache();
  mkdirSync(CACHE, { recursive: true });
  const contexts: TestContext[] = [];
  for (const stated of configs) {
    const config = { ...stated, cacheDirectory: CACHE, testRunner: circusPath(load), detectLeaks: false };
    if (settings.isBare && config.transform.every(([, path]) => path.includes('/babel-jest/'))) {
      config.transform = [['\\.[cm]?[jt]sx?$', TRANSFORMER, { sucrase }]];
      config.transformIgnorePatterns = ['/node_modules/(@jest|jest-[^/]+)/'];
      // TypeScript has `./a.js` stand for a.ts.
      if ([...settings.files, ...settings.otherFiles].some((file) => /\.[cm]?tsx?$/.test(file)))
        config.moduleNameMapper = [...config.moduleNameMapper, ['^(\\.{1,2}/.*)\\.[cm]?js$', ['$0', '$1'] as never]];
    }
    const context = await Runtime.createContext(config, { maxWorkers: 1, watchman: false });
    const isCoreModule = context.resolver.isCoreModule.bind(context.resolver);
    context.resolver.isCoreModule = (name) => {
      const isCore = isCoreModule(name);
      if (isCore) noteCoreModule(name);
      return isCore;
    };
    contexts.push(context);
  }
  const { globsToMatcher }: typeof import('jest-util') = load('jest-util');
  const names = ({ config }: TestContext, path: string): boolean => {
    const matches = (pattern: string | RegExp): boolean => new RegExp(pattern).test(path);
    return (
      config.roots.some((root) => path.startsWith(`${root}/`)) &&
      ((config.testMatch.length > 0 && globsToMatcher(config.testMatch)(path)) || config.testRegex.some(matches)) &&
      !config.testPathIgnorePatterns.some(matches)
    );
  };
  const tests = [...settings.files, ...settings.otherFiles].sort().flatMap((file) => {
    const path = join(WORK, file);
    const context =
      contexts.find((each) => names(each, path)) ?? (settings.files.includes(file) ? contexts[0] : undefined);
    return context ? { context, path } : [];
  });
  return {
    globalConfig: { ...globalConfig, bail: 0, noStackTrace: true, collectCoverage: false, updateSnapshot: 'none' },
    tests,
  };
}

export function listFiles(folder = ''): string[] {
  return readdirSync(join(WORK, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? listFiles(join(folder, entry.name)) : entry.isFile() ? join(folder, entry.name) : [],
  );
}

/** Jest and Babel know a file by its time, and the files are written anew for each variant. */
export function dateByContent(file: string): void {
  const seconds =
    createHash('sha1')
      .update(readFileSync(join(WORK, file)))
      .digest()
      .readUInt32BE() >>> 1;
  utimesSync(join(WORK, file), seconds, seconds);
}

export function isSettingsFile(file: string): boolean {
  return SETTINGS_FILE.test(file);
}

/** Jest keeps compiled code in memory, but its source map in a folder that is wiped. */
const sourceMaps = new Map<string, Buffer>();

/** Compiles the files that have changed, and gives the packages that the files need. Errors are left to the run. */
export async function compile(load: NodeJS.Require, { tests }: Project, files: string[]): Promise<string[]> {
  const { createScriptTransformer }: typeof import('@jest/transform') = load('@jest/transform');
  const { unstable_shouldLoadAsEsm: isEsm } = load('jest-resolve').default;
  const packages = new Set<string>();
  mkdirSync(CACHE, { recursive: true });
  for (const { config } of new Set(tests.map(({ context }) => context))) {
    const transformer = await createScriptTransformer(config);
    // Others, such as ts-jest, also read what a file imports.
    const isByFile = config.transform.every(([, path]) => path === TRANSFORMER || path.includes('/babel-jest/'));
    for (const file of files) {
      const path = join(WORK, file);
      if (isByFile) dateByContent(file);
      const esm = isEsm(path, config.extensionsToTreatAsEsm);
      const options = {
        ...{
          collectCoverage: false,
          collectCoverageFrom: [],
          coverageProvider: 'babel' as const,
          isInternalModule: false,
        },
        ...{ supportsStaticESM: esm, supportsExportNamespaceFrom: esm, supportsTopLevelAwait: esm },
        supportsDynamicImport: process.execArgv.includes('--experimental-vm-modules'),
      };
      try {
        const { code, sourceMapPath } = await transformer[esm ? 'transformAsync' : 'transform'](path, options);
        if (sourceMapPath) keepSourceMap(sourceMapPath);
        for (const [, name = ''] of code.matchAll(/\brequire\(["']([@\w][^"']*)["']\)/g)) packages.add(name);
      } catch {}
    }
  }
  return [...packages];
}

function keepSourceMap(path: string): void {
  if (existsSync(path)) return void sourceMaps.set(path, readFileSync(path));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, sourceMaps.get(path) ?? '');
}
