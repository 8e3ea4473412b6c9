import { checkTree, decodeText, encodeText, isIgnored, type Tree } from '@exgen/files';
import { ExgenError, suggest } from '@exgen/protocol';
import type { Edit } from './schema.ts';

/** A copy of the bundle with one edit. It throws an `input` error that says why the edit does not fit. */
export function applyEdit(bundle: Tree, edit: Edit): Tree {
  const { file, ...action } = edit;
  const kind = Object.keys(action).sort().join(' ');
  if (!['replace with', 'content', 'copy', 'delete'].includes(kind))
    throw refusal('An edit has "file" and one of: "replace" and "with", "content", "copy" or "delete".');
  if (edit.delete) return without(bundle, file.replace(/\/$/, ''));
  const names = file.split('/');
  if (names.some((name) => ['', '.', '..'].includes(name)))
    throw refusal(`${file} is not a plain path within the bundle. Write it like solution/main.py.`);
  if (names.some((name) => isIgnored(name)))
    throw refusal(`${file} counts as a cache or build output, which is not part of a candidate.`);
  const edited = new Map(bundle).set(file, contentAfter(bundle, edit));
  checkTree(edited);
  return edited;
}

function without(bundle: Tree, path: string): Tree {
  const kept = new Map([...bundle].filter(([each]) => !`${each}/`.startsWith(`${path}/`)));
  if (kept.size === bundle.size) throw noSuchFile(bundle, path);
  return kept;
}

function contentAfter(bundle: Tree, { file, content, copy, replace, with: replacement }: Edit): Uint8Array {
  if (content !== undefined) return encodeText(content);
  const bytes = bundle.get(copy ?? file);
  if (!bytes) throw noSuchFile(bundle, copy ?? file);
  if (replace === undefined) return bytes;
  const text = decodeText(bytes);
  if (text === undefined) throw refusal(`${file} is not a text file.`);
  const at = text.indexOf(replace);
  if (at < 0) throw refusal(`The text to replace does not occur in ${file}. Check its spaces and line breaks.`);
  if (at !== text.lastIndexOf(replace))
    throw refusal(`The text to replace occurs more than once in ${file}. Quote more of what is around it.`);
  return encodeText(text.slice(0, at) + replacement + text.slice(at + replace.length));
}

function noSuchFile(bundle: Tree, path: string): ExgenError {
  return refusal(`The bundle has no file ${path}. ${suggest(path, [...bundle.keys()])}`);
}

function refusal(message: string): ExgenError {
  return new ExgenError('input', message);
}
