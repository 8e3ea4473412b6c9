export { TOOLCHAINS, toolVersions } from './registry.ts';
export { selfTest } from './self-test.ts';
export { openSuite, type Suite, type SuiteOptions } from './suite.ts';
export type { SuiteResult, Testable, TestResult, Variant } from './toolchain.ts';
