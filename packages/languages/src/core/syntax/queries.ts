import { extname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { LANGUAGES } from '../../list.ts';
import type { Symbols } from './declarations.ts';
import { withTree } from './parse.ts';
import type { DeclaredTest, LanguageSyntax } from './syntax.ts';

export async function declaredTests(path: string, text: string): Promise<DeclaredTest[]> {
  return (await withSyntax(path, text, (language, root) => language.tests(root))) ?? [];
}

/** How many levels its syntax tree has. Each bracket is one or two, and so is each operator of a long sum. */
export async function syntaxDepth(path: string, text: string): Promise<number> {
  let levels = 0;
  await withSyntax(path, text, (_, root) => {
    for (let level = [root]; level.length > 0; level = level.flatMap(({ children }) => children)) levels++;
  });
  return levels;
}

/** What a file declares and needs. Undefined when it is in no known language. */
export function readSymbols(path: string, text: string): Promise<Symbols | undefined> {
  return withSyntax(path, text, ({ declarations: { declared, used, ...conventions } }, root) => ({
    declarations: declared?.(root).filter(({ name }) => name) ?? [],
    uses: used?.(root).filter(({ name }) => name) ?? [],
    comments: root.descendantsOfType(['comment', 'block_comment', 'line_comment']).map(({ text, startPosition }) => ({
      text: text.startsWith('/*') ? text.slice(2, -2) : text.slice(text.startsWith('#') ? 1 : 2),
      line: startPosition.row + 1,
    })),
    hasErrors: root.hasError,
    conventions,
  }));
}

/** Lends the syntax tree of a file to `read`. Undefined when exgen has no grammar for the file. */
export async function withSyntax<T>(
  path: string,
  text: string,
  read: (syntax: LanguageSyntax, root: Node) => T,
): Promise<T | undefined> {
  const syntax = LANGUAGES.map((language) => language.syntax).find(
    (each) => each?.grammars[extname(path)] && (each.owns?.(path, text) ?? true),
  );
  return syntax && withTree(syntax, path, text, (root) => read(syntax, root));
}
