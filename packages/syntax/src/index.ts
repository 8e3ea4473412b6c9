export type { DeclaredTest } from './language.ts';
export { declaredTests, unfocusTests } from './tests.ts';
