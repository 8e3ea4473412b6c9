export { exerciseWithPackages, type HiddenTestRun, runHiddenTests } from './core/hidden-tests/run.ts';
export { hasInputFiles } from './core/io/cases.ts';
export { cacheFolder } from './core/machine/cache.ts';
export { MachineFault } from './core/machine/machine-fault.ts';
export type { Call } from './core/probe/driver.ts';
export { type Observation, readObservation } from './core/probe/observation.ts';
export { openProbe, type Probe } from './core/probe/probe.ts';
export type { Value } from './core/probe/value.ts';
export type { SuiteOptions, SuiteResult, Testable, TestResult, Variant } from './core/suite/framework.ts';
export type { SuiteRun } from './core/suite/session.ts';
export { normaliseSources } from './core/suite/sources.ts';
export { openSuite, resolveDependencies, SUITE_RUNS, type Suite } from './core/suite/suite.ts';
export { requireLanguages, TOOLCHAINS, toolchainFor, toolVersions } from './core/suite/toolchains.ts';
export { CONSTRUCTS, type Construct } from './core/syntax/construct-finders.ts';
export { constructsIn, type Occurrence } from './core/syntax/constructs.ts';
export type {
  CallShape,
  Conventions,
  Declaration,
  DeclaredParameter,
  NameUse,
  Symbols,
  Visibility,
} from './core/syntax/declarations.ts';
export { findMutations, type MutantKind } from './core/syntax/mutants.ts';
export { applyEdits, type Edit } from './core/syntax/nodes.ts';
export { declaredTests, readSymbols, syntaxDepth } from './core/syntax/queries.ts';
export { type MayRename, REWRITES, type RewriteKind, rewrite } from './core/syntax/rewrites.ts';
export { parseStatements, readApi } from './core/syntax/statements.ts';
export type { Callable, CodeStatement } from './core/syntax/syntax.ts';
export {
  isWithin,
  type Outline,
  type OutlinedFunction,
  readOutline,
  type Span,
  type Token,
} from './core/syntax/tokens.ts';
export { diagnose } from './doctor.ts';
export { BUILD_FILES, readJavaBuild } from './java/build-files/declarations.ts';
export type { Artifact } from './java/build-files/java-build.ts';
export { ARES, classPathRoots, declaredPackage, isOwnTest, usesVintage } from './java/build-files/java-layout.ts';
export { writePom } from './java/build-files/pom.ts';
export { findJdk } from './java/jdk.ts';
export { defaultJars, type Libraries, resolveLibraries } from './java/libraries.ts';
export { resolveJars } from './java/maven.ts';
export type { Language } from './language.ts';
export { DEFAULT_LANGUAGE, LANGUAGES } from './list.ts';
export {
  detectLanguage,
  fenceLanguage,
  fileNameFor,
  findLanguage,
  isInLanguage,
  isRunnable,
  isSourceOf,
  isTestFile,
  LANGUAGE_NAMES,
  languageName,
} from './lookup.ts';
export { findPython } from './python/interpreter.ts';
