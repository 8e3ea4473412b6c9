import { extname } from 'node:path';
import type { Node, Parser } from 'web-tree-sitter';
import type { LanguageSyntax } from './syntax.ts';

const parsers = new Map<string, Promise<Parser>>();
let initialised: Promise<void> | undefined;

/** Lends the syntax tree of a file to `read`. Undefined when none of the grammars is for the file. */
export async function withTree<T>(
  { grammars }: LanguageSyntax,
  path: string,
  text: string,
  read: (root: Node) => T,
): Promise<T | undefined> {
  const grammar = grammars[extname(path)];
  const tree = grammar && (await parsers.getOrInsertComputed(grammar, loadParser)).parse(text);
  if (!tree) return undefined;
  try {
    return read(tree.rootNode);
  } finally {
    // It lives in WebAssembly memory, which is not collected.
    tree.delete();
  }
}

export async function findEntryPoint(syntax: LanguageSyntax, path: string, text: string): Promise<string | undefined> {
  return syntax.entryPoint && withTree(syntax, path, text, syntax.entryPoint);
}

async function loadParser(grammar: string): Promise<Parser> {
  const treeSitter = await import('web-tree-sitter');
  await (initialised ??= treeSitter.Parser.init());
  const language = await treeSitter.Language.load(Bun.resolveSync(grammar, import.meta.dirname));
  return new treeSitter.Parser().setLanguage(language);
}
