import { extname } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import type { Node, Tree } from 'web-tree-sitter';
import type { LanguageSyntax } from './syntax.ts';
import { TreeSitter } from './tree-sitter.ts';

/** Some garbled text takes quadratic time. Code takes about a microsecond for each character. */
const [LEAST_CPU_MS, CPU_MS_PER_CHARACTER] = [500, 0.03];

let current = new TreeSitter();

/** Lends the syntax tree of a file to `read`. Undefined when none of the grammars is for the file. */
export async function withTree<T>(
  syntax: LanguageSyntax,
  path: string,
  text: string,
  read: (root: Node) => T,
): Promise<T | undefined> {
  const grammar = syntax.grammars[extname(path)];
  if (!grammar) return undefined;
  const treeSitter = current;
  const parser = await treeSitter.parser(grammar);
  if (treeSitter !== current) return withTree(syntax, path, text, read);
  const deadline = cpuMs() + LEAST_CPU_MS + CPU_MS_PER_CHARACTER * text.length;
  let tree: Tree | null = null;
  try {
    tree = parser.parse(text, null, { progressCallback: () => cpuMs() > deadline });
    if (!tree) parser.reset();
  } catch {
    // Its stack has overflowed, which leaves it in no state to parse another candidate's code.
    current = new TreeSitter();
  }
  if (!tree) {
    const start = JSON.stringify(text.trimStart().slice(0, 40));
    throw new ExgenError('input', `The code that starts with ${start} is too garbled or too deeply nested to parse.`);
  }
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

/** Of this thread, so that a busy machine does not count. */
function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
