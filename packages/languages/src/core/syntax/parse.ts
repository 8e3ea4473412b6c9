import { extname } from 'node:path';
import { Language, type Node, Parser } from 'web-tree-sitter';
import { c } from '../../c/syntax/index.ts';
import { java } from '../../java/syntax/index.ts';
import { javascript } from '../../javascript/syntax/index.ts';
import { python } from '../../python/syntax/index.ts';
import type { Edit, LanguageSyntax } from './nodes.ts';

const LANGUAGES = [python, javascript, java, c];

const parsers = new Map<string, Promise<Parser>>();
let initialised: Promise<void> | undefined;

/** Lends the syntax tree of a file to `read`. Undefined when the file is in no known language. */
export async function withSyntax<T>(
  path: string,
  text: string,
  read: (language: LanguageSyntax, root: Node) => T,
): Promise<T | undefined> {
  const language = LANGUAGES.find(({ grammars }) => extname(path) in grammars);
  const grammar = language?.grammars[extname(path)];
  if (!language || !grammar) return undefined;
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar));
  const tree = (await parsers.get(grammar))?.parse(text);
  if (!tree) return undefined;
  try {
    return read(language, tree.rootNode);
  } finally {
    // It lives in WebAssembly memory, which is not collected.
    tree.delete();
  }
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

async function loadParser(grammar: string): Promise<Parser> {
  await (initialised ??= Parser.init());
  return new Parser().setLanguage(await Language.load(Bun.resolveSync(grammar, import.meta.dirname)));
}
