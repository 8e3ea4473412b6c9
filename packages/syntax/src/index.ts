export { CONSTRUCTS, type Construct, constructsIn, type Occurrence } from './constructs.ts';
export * from './declarations.ts';
export * from './examples.ts';
export type { DeclaredTest, Edit } from './language.ts';
export { type Mutant, type MutantKind, mutationsOf } from './mutants.ts';
export { applyEdits } from './parse.ts';
export { declaredTests, depthOf, entryPoint, mayShowHashes, unfocusTests, withoutBodies } from './queries.ts';
export { type MayRename, REWRITES, type RewriteKind, rewrite } from './rewrites.ts';
export { isWithin, type Outline, type OutlinedFunction, outlineOf, type Span, type Token } from './tokens.ts';
