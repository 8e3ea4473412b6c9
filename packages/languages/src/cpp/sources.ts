import { basename, extname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';

export const EXTENSIONS = ['.cc', '.cpp', '.cxx', '.c++', '.C'] as const;
export const HEADERS = ['.hh', '.hpp', '.hxx', '.tpp', '.ipp'] as const;

/** C++ may come with C. */
export function isCompiled(path: string): boolean {
  return [...EXTENSIONS, '.c'].includes(extname(path));
}

export function isHeader(path: string): boolean {
  return [...HEADERS, '.h'].includes(extname(path));
}

/** With every line where it was. */
export function withoutCommentText(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (found) =>
    found.startsWith('"') ? found : found.replace(/.+/g, ' '),
  );
}

/** The paths in its `#include` lines. One that a macro gives is `*`. */
export function includesOf(text: string): string[] {
  const lines = withoutCommentText(text).matchAll(/^[ \t]*#[ \t]*include[ \t]*(?:["<]([^">\n]+)|\w)/gm);
  return [...lines].map(([, path = '*']) => path);
}

/** A source, with all of `files` that it may include, at any depth. */
export function withIncluded(files: Tree, source: string): Tree {
  const reached = new Set([source]);
  for (const path of reached) {
    const names = new Set(includesOf(textOf(files, path)).map((each) => basename(each)));
    for (const other of files.keys()) if (names.has('*') || names.has(basename(other))) reached.add(other);
  }
  return new Map([...files].filter(([path]) => reached.has(path)));
}

export function definesMain(text: string): boolean {
  return /\b(int|auto)\s+main\s*\([^;{]*\{/.test(withoutCommentText(text));
}
