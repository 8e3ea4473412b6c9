import { encodeText, parentFolders, type Tree } from '@exgen/files';

export function textTree(texts: Record<string, string>): Tree {
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

/** Where one tree has a file and the other a folder, the upper one wins too. */
export function overlay(lower: Tree, upper: Tree): Tree {
  const upperFolders = new Set([...upper.keys()].flatMap(parentFolders));
  const kept = [...lower].filter(
    ([path]) => !upperFolders.has(path) && !parentFolders(path).some((folder) => upper.has(folder)),
  );
  return new Map([...kept, ...upper]);
}
