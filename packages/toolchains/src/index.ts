export { cacheFolder } from './cache.ts';
export { findPython } from './python/interpreter.ts';
export { isRunnable, requireLanguages, TOOLCHAINS, toolchainFor, toolVersions } from './registry.ts';
export { selfTest } from './self-test.ts';
export { type HiddenTestRun, runHiddenTests } from './solutions/run.ts';
export { normaliseSources } from './sources.ts';
export { openSuite, resolveDependencies, SUITE_RUNS, type Suite, type SuiteRun } from './suite.ts';
export type { SuiteOptions, SuiteResult, Testable, TestResult, Variant } from './toolchain.ts';
