export type { DeclaredTest } from './language.ts';
export { declaredTests, entryPoint, unfocusTests } from './queries.ts';
