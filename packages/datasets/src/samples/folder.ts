import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder, readText } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';
import { type Entry, entry } from './sample.ts';

/** EvalPlus keeps a problem's programs as `HumanEval_0/0.py` and so on. */
export function readProgramFolders(root: string): Entry[] {
  return readdirSync(root).flatMap((name) => {
    const files = numberedPrograms(join(root, name));
    const samples = files.map((file) => ({
      program: readText(join(root, name, file)),
      language: detectLanguage([file]),
    }));
    return files.length > 0 ? entry(name, samples, name.replace(/_(?=[^_]*$)/, '/')) : [];
  });
}

/** Whether a folder has such programs or files of samples, and not a folder of its own for each candidate. */
export function isSampleFolder(root: string): boolean {
  const names = readdirSync(root).filter((name) => !name.startsWith('.'));
  if (names.some((name) => numberedPrograms(join(root, name)).length > 0)) return true;
  const isShard = (name: string): boolean => /\.(parquet|jsonl|json)(\.gz)?$/i.test(name);
  const folders = names.filter((name) => isFolder(join(root, name)));
  return folders.length === 0
    ? names.some(isShard)
    : folders.every((name) => readdirSync(join(root, name)).some(isShard));
}

function numberedPrograms(folder: string): string[] {
  return (isFolder(folder) ? readdirSync(folder) : [])
    .filter((file) => /^\d+\.\w+$/.test(file) && detectLanguage([file]))
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
}
