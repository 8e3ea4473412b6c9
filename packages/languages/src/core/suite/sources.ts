import { isUtf8 } from 'node:buffer';
import { decodeText, encodeText, foldersOf, type Tree } from '@exgen/files';
import { detectLanguage } from '../../list.ts';

const OTHER_SOURCES = /\.(h|hh|hpp|mk)$|(^|\/)(GNU)?makefile$/i;
const CODING_LINE = /^(.*\n)?[ \t]*#.*coding[:=]/;

/** Sources as UTF-8 with `\n`, however an editor saved them. Data files stay as they are. */
export function normaliseSources(tree: Tree): Tree {
  return new Map(
    [...tree].map(([path, content]) => {
      const text = detectLanguage([path]) || OTHER_SOURCES.test(path) ? decodeText(content) : undefined;
      const statesItsEncoding = path.endsWith('.py') && !isUtf8(content) && CODING_LINE.test(text ?? '');
      return [path, text === undefined || statesItsEncoding ? content : encodeText(text)];
    }),
  );
}

export function treeOf(texts: Record<string, string>): Tree {
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

/** Where one tree has a file and the other a folder, the upper one wins too. */
export function overlay(lower: Tree, upper: Tree): Tree {
  const upperFolders = new Set([...upper.keys()].flatMap(foldersOf));
  const kept = [...lower].filter(
    ([path]) => !upperFolders.has(path) && !foldersOf(path).some((folder) => upper.has(folder)),
  );
  return new Map([...kept, ...upper]);
}
