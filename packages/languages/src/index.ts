export { type HiddenTestRun, runHiddenTests } from './core/hidden-tests/run.ts';
export { hasInputFiles } from './core/io/cases.ts';
export { cacheFolder } from './core/machine/cache.ts';
export { MachineFault } from './core/machine/machine-fault.ts';
export type { SuiteOptions, SuiteResult, Testable, TestResult, Variant } from './core/suite/framework.ts';
export { selfTest } from './core/suite/self-test.ts';
export type { SuiteRun } from './core/suite/session.ts';
export { normaliseSources } from './core/suite/sources.ts';
export { openSuite, resolveDependencies, SUITE_RUNS, type Suite } from './core/suite/suite.ts';
export { isRunnable, requireLanguages, TOOLCHAINS, toolchainFor, toolVersions } from './core/suite/toolchains.ts';
export { CONSTRUCTS, type Construct, constructsIn, type Occurrence } from './core/syntax/constructs.ts';
export {
  type CallShape,
  type Conventions,
  type Declaration,
  type DeclaredParameter,
  type NameUse,
  readSymbols,
  type Symbols,
  type Visibility,
} from './core/syntax/declarations.ts';
export { findMutations, type Mutant, type MutantKind } from './core/syntax/mutants.ts';
export type { DeclaredTest, Edit } from './core/syntax/nodes.ts';
export { applyEdits } from './core/syntax/parse.ts';
export {
  declaredTests,
  entryPoint,
  mayShowHashes,
  syntaxDepth,
  unfocusTests,
  withoutBodies,
} from './core/syntax/queries.ts';
export { type MayRename, REWRITES, type RewriteKind, rewrite } from './core/syntax/rewrites.ts';
export { type Callable, type CodeStatement, parseStatements, readApi } from './core/syntax/statements.ts';
export {
  isWithin,
  type Outline,
  type OutlinedFunction,
  readOutline,
  type Span,
  type Token,
} from './core/syntax/tokens.ts';
export {
  type Artifact,
  BUILD_FILES,
  type Declarations,
  formatArtifact,
  type JavaBuild,
  readJavaBuild,
} from './java/build-files/declarations.ts';
export { ARES, classPathRoots, declaredPackage, isOwnTest, usesVintage } from './java/build-files/java-layout.ts';
export { writePom } from './java/build-files/pom.ts';
export { findJdk } from './java/jdk.ts';
export { defaultJars, type Libraries, resolveLibraries } from './java/libraries.ts';
export { resolveJars } from './java/maven.ts';
export { detectLanguage, extensionOf, isSourceOf, isTestFile, LANGUAGE_NAMES, languageName } from './list.ts';
export { findPython } from './python/interpreter.ts';
