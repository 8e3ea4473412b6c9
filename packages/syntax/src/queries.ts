import type { DeclaredTest } from './language.ts';
import { applyEdits, withSyntax } from './parse.ts';

export async function declaredTests(path: string, text: string): Promise<DeclaredTest[]> {
  return (await withSyntax(path, text, (language, root) => language.tests(root))) ?? [];
}

/** The source without marks such as `test.only`. Every line keeps its number. */
export async function unfocusTests(path: string, text: string): Promise<string> {
  return applyEdits(text, (await withSyntax(path, text, (language, root) => language.unfocus?.(root))) ?? []);
}

export function entryPoint(path: string, text: string): Promise<string | undefined> {
  return withSyntax(path, text, (language, root) => language.entryPoint?.(root));
}
