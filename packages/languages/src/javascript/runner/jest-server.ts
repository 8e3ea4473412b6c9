// Runs an exercise's tests with Jest, once per request. Jest, Babel and compiled code stay loaded. Each test file gets
// new globals and modules, as always in Jest.

import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import vm from 'node:vm';
import { isMainThread } from 'node:worker_threads';
import type { JestEnvironment } from '@jest/environment';
import type { Test, TestResult } from '@jest/test-result';
import type { Config } from '@jest/types';
import type Runtime from 'jest-runtime';
import { Clock, cpuMs, startWatchdog, watch } from './clock.ts';
import { describeError, emit, emitEmpty, emitFailureOutside, ROOT, WORK } from './events.ts';
import {
  circusPath,
  compile,
  dateByContent,
  isSettingsFile,
  jestLoader,
  listFiles,
  openProject,
  type Project,
} from './jest-project.ts';
import { type Run, record, withFairTimeouts } from './jest-recorder.ts';
import { wordJsonErrorsAsNode } from './json-errors.ts';
import type { Reply, Request, Settings } from './messages.ts';
import { sortAsNode } from './node-sort.ts';
import { blockOutput } from './output.ts';
import { reuseCompiledScripts, reusePackageFiles } from './script-cache.ts';
import { seededRandom, shuffle } from './seed.ts';
import { withSerialStorage } from './serial-storage.ts';
import { readSettings, serve } from './serve.ts';
import { restoreSharedState, usesOtherProcesses, watchSharedState } from './shared-state.ts';

/** Such a build fits into the grace that a run has beyond its limit. */
const QUICK_BUILD_MS = 100;

/** How Jest has a file run. */
type Adapter = (
  ...given: [Config.GlobalConfig, Config.ProjectConfig, JestEnvironment, Runtime, path: string, ...unknown[]]
) => Promise<TestResult>;

class JestServer {
  readonly #load: NodeJS.Require;
  readonly #circus: Adapter;
  #adapter: Adapter;
  #project: (Project & { key: string }) | undefined;
  #isWarm = false;
  #isQuickToBuild = false;

  constructor(private readonly settings: Settings) {
    this.#load = jestLoader(settings.runner);
    reusePackageFiles(this.#load('graceful-fs'));
    const path = circusPath(this.#load);
    const circus = this.#load(path);
    this.#adapter = this.#circus = circus.default ?? circus;
    (this.#load.cache[path] as NodeJS.Module).exports = ((...given) => this.#adapter(...given)) as Adapter;
  }

  async handle(request: Request): Promise<Reply> {
    if (request.step === 'both' && !(this.#isQuickToBuild && this.#project?.key === listFiles().join('\n')))
      return { needsBuild: true };
    if (request.step !== 'test' && !(await this.#build(request))) return {};
    return request.step === 'build' ? {} : this.#test(request);
  }

  async #build({ sources }: Request): Promise<boolean> {
    const { packages, files, otherFiles } = this.settings;
    rmSync(join(WORK, 'node_modules'), { recursive: true, force: true });
    if (packages) symlinkSync(packages, join(WORK, 'node_modules'));
    const all = listFiles();
    all.filter(isSettingsFile).forEach(dateByContent);
    try {
      // Jest remembers which files there are.
      const key = all.join('\n');
      if (this.#project?.key !== key) this.#project = { ...(await openProject(this.#load, this.settings)), key };
      const code = [...sources, ...otherFiles, ...files].filter((file) => !isSettingsFile(file));
      const startMs = cpuMs();
      const needed = await compile(this.#load, this.#project, code);
      this.#isQuickToBuild = cpuMs() - startMs < QUICK_BUILD_MS;
      if (!this.#isWarm) await this.#warmUp(this.#project, needed);
      return true;
    } catch (error) {
      emit('build-error', describeError(error));
      return false;
    }
  }

  /** Runs an empty test file with the packages, so that the first program's time is like that of the others. */
  async #warmUp({ tests: [test] }: Project, packages: string[]): Promise<void> {
    if (!test) return;
    const empty = join(ROOT, 'home/.exgen/empty.js');
    writeFileSync(empty, '');
    this.#adapter = async (globalConfig, config, environment, runtime, path) => {
      const result = await this.#circus(
        globalConfig,
        { ...config, setupFilesAfterEnv: [] },
        environment,
        runtime,
        empty,
      );
      for (const name of packages) runtime.requireModuleOrMock(path, name);
      return result;
    };
    const context = { ...test.context, config: { ...test.context.config, setupFiles: [] } };
    await this.#runFile({ ...test, context }).catch(() => {});
    watchSharedState();
    restoreSharedState();
    this.#isWarm = true;
  }

  async #test(request: Request): Promise<Reply> {
    const { tests } = this.#project as Project;
    const clock = new Clock(request.timeMs, usesOtherProcesses);
    const run: Run = { request, clock, failures: 0, timeMs: 0 };
    this.#adapter = async (...given) => {
      const [, , environment, runtime, path] = given;
      record(run, environment, path);
      if (process.versions.bun) {
        wordJsonErrorsAsNode(environment.global);
        sortAsNode(environment.global);
      }
      let startMs = clock.nowMs();
      const requireModule = runtime.requireModule.bind(runtime);
      runtime.requireModule = ((...asked: Parameters<typeof requireModule>) => {
        if (asked.length > 1 || asked[0] !== path) return requireModule(...asked);
        startMs = clock.nowMs();
        // Jest asks for 100, and each frame costs a look at a source map.
        environment.global.Error.stackTraceLimit = 20;
        // A test file may call the program as it loads.
        return clock.interruptible(() => requireModule(path));
      }) as typeof requireModule;
      // A late error may then go to the wrong test, which does not matter where any failure ends the run.
      const isSerial = (): boolean => request.failFast && !run.hasConcurrentTests;
      const result = withSerialStorage(isSerial, () =>
        withFairTimeouts(environment, clock, () => this.#circus(...given)),
      );
      return result.finally(() => (run.timeMs += clock.nowMs() - startMs));
    };
    const variables = { ...process.env };
    await this.#runGlobalHook('globalSetup');
    for (const test of request.shuffle ? shuffle([...tests], seededRandom(request.seed)) : tests)
      if (!clock.isOverdue && !(request.failFast && run.failures > 0)) await this.#recordFile(test, run);
    await this.#runGlobalHook('globalTeardown');
    clock.stop();
    const isClean = restoreSharedState();
    for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
    Object.assign(process.env, variables);
    emit('finished');
    return { timeMs: Math.round(run.timeMs), isOverdue: clock.isOverdue, isSpent: !isClean };
  }

  async #recordFile(test: Test, run: Run): Promise<void> {
    const [file, failedBefore] = [relative(WORK, test.path), run.failures];
    try {
      const { testExecError, numFailingTests, failureMessage, testResults } = await this.#runFile(test);
      if (run.clock.isOverdue) return;
      if (testExecError || numFailingTests > run.failures - failedBefore)
        emitFailureOutside(file, testExecError ?? failureMessage);
      else if (testResults.length === 0) emitEmpty(file);
    } catch (error) {
      if (!run.clock.isOverdue) emit('build-error', { file, ...describeError(error) });
    }
  }

  async #runFile(test: Test): Promise<TestResult> {
    const Runner = this.#load('jest-runner').default;
    const runner = new Runner(this.#project?.globalConfig, {});
    return new Promise((resolve, reject) => {
      runner.on('test-file-success', ([, result]: [Test, TestResult]) => resolve(result));
      runner.on('test-file-failure', ([, error]: [Test, unknown]) => reject(error));
      // Jest 27 has three callbacks before the options.
      const callbacks = Array.from({ length: runner.runTests.length - 3 });
      runner.runTests([test], { isInterrupted: () => false }, ...callbacks, { serial: true }).catch(reject);
    });
  }

  async #runGlobalHook(name: 'globalSetup' | 'globalTeardown'): Promise<void> {
    const { globalConfig, tests } = this.#project as Project;
    const config = tests[0]?.context.config;
    const path = config?.[name] ?? globalConfig[name];
    if (!path || !config) return;
    try {
      delete this.#load.cache[path];
      const transformer = await this.#load('@jest/transform').createScriptTransformer(config);
      await transformer.requireAndTranspileModule(path, (hook: (...configs: object[]) => unknown) =>
        hook(globalConfig, config),
      );
    } catch (error) {
      emit('build-error', describeError(error));
    }
  }
}

if (isMainThread) {
  const settings = readSettings();
  blockOutput();
  startWatchdog();
  // Bun has it without a flag, and Jest would then take some files for native modules.
  if (process.versions.bun) Object.assign(vm, { SyntheticModule: undefined });
  reuseCompiledScripts();
  const server = new JestServer(settings);
  void serve((request) => server.handle(request));
} else watch();
