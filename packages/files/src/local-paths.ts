import { isMapping } from './source.ts';
import { decodeText } from './text.ts';
import type { Tree } from './tree.ts';

// A path begins a word, or follows an escaped line break or a compiler's flag. Otherwise it is the end of another.
const START = String.raw`(?:(?<![\w.~-])|(?<=\\[nrt]|-[A-Z]))`;
const NAME = String.raw`[^/\\\s'"]+`;
const WINDOWS_HOME = String.raw`[A-Za-z]:\\{1,2}Users\\{1,2}`;
// A run that was moved, or made by a worker, lay in a folder that is not among `folders`.
const ANY_RUN = String.raw`(?:/${NAME}){1,32}/\.exgen/runs/${NAME}`;
const DATA_FOLDER = String.raw`/(?:opt|mnt|srv|media|scratch|tmp|private|Volumes)/[^\s'"]+(?=/)`;

export interface LocalPaths {
  /** Puts `...` in place of each. */
  scrub(text: string): string;
  /** The same for every key and string of a JSON value. */
  scrubAll<T>(value: T): T;
  /** Stricter about what is a local path, since an exercise may be about paths: only homes and the study's folders. */
  isIn(text: string): boolean;
  isInFiles(files: Tree): boolean;
}

/** Evaluators quote tracebacks, and local servers name a model by its file. `folders` are the study's own. */
export function localPaths(folders: readonly string[]): LocalPaths {
  const own = (afterShort: string): string[] =>
    [...new Set(folders)]
      .filter((folder) => folder.length > 1)
      .sort((a, b) => b.length - a.length)
      // A folder such as /app could be anything, and a longer one is itself wherever it stands.
      .map((folder) =>
        folder.lastIndexOf('/') > 0 ? RegExp.escape(folder) : START + RegExp.escape(folder) + afterShort,
      );
  const home = `${START}(?:/home/|/Users/|${WINDOWS_HOME})`;
  const any = [...own(''), home + NAME, ...['/root', DATA_FOLDER, ANY_RUN].map((each) => START + each)];
  const pattern = new RegExp(`(?:${any.join('|')})(?![\\w-])`, 'g');
  const certain = new RegExp(`(?:${[...own('(?=/)'), `${home}(?!user(?:name)?\\b)\\w[\\w.-]*`].join('|')})(?![\\w-])`);

  const scrub = (text: string): string => text.replace(pattern, '...');
  const scrubAll = (value: unknown): unknown => {
    if (typeof value === 'string') return scrub(value);
    if (Array.isArray(value)) return value.map(scrubAll);
    if (!isMapping(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [scrub(key), scrubAll(inner)]));
  };
  const isIn = (text: string): boolean => certain.test(text);
  return {
    scrub,
    scrubAll: <T>(value: T): T => scrubAll(value) as T,
    isIn,
    isInFiles: (files) =>
      files
        .entries()
        .some(([path, bytes]) => isIn(`/${path}`) || isIn(decodeText(bytes) ?? Buffer.from(bytes).toString())),
  };
}
