export * from './declarations.ts';
export * from './examples.ts';
export type { DeclaredTest } from './language.ts';
export { declaredTests, entryPoint, unfocusTests } from './queries.ts';
