import { basename, posix } from 'node:path';
import { decodeText, parseJson, type Tree, textOf, valueAt } from '@exgen/files';
import type { Task } from '@exgen/protocol';
import { SETTINGS, STATEMENT } from './bundle.ts';

const PARTS: Record<Task, readonly string[]> = {
  exercise: [STATEMENT, SETTINGS, 'starter', 'solution', 'tests'],
  solution: ['response.md', 'finish_reason', 'solution'],
};

const CREDENTIALS =
  /^(\.env(rc|\.(?!example$|sample$|template$).*)?|.+\.env|\.(netrc|npmrc|pypirc|pgpass|git-credentials|ssh|aws)|\.\w+_history)$/i;
const LOG_OR_BACKUP = /(\.log(\.\d+)?|\.(bak|orig|rej|old|tmp|sw[op])|~)$|^(#.*#|nohup\.out)$/i;
/** The hidden files that set up a project. Any other is the state of an editor or an agent. */
const PROJECT_SETTINGS =
  /^\.(git(ignore|attributes|keep)|editorconfig|env\.\w+|mvn|clang-\w+|[\w-]+-version|(babel|swc|eslint|prettier|mocha|coverage|pylint|nvm)\w*(\.\w+)?)$/;

/** The files of a candidate that belong to its exercise or its answer, without what a system left beside or among them. */
export function ownFiles(candidate: Tree, task: Task): Tree {
  const parts = [...PARTS[task], ...(task === 'exercise' ? namedPaths(candidate) : [])];
  const names = (path: string): string[] => path.split('/');
  const inParts = [...candidate].filter(
    ([path]) =>
      parts.some((part) => path === part || path.startsWith(`${part}/`)) &&
      !names(path).some((name) => CREDENTIALS.test(name)),
  );
  const strayName = (path: string): string | undefined =>
    names(path).find((name) => LOG_OR_BACKUP.test(name) || (name.startsWith('.') && !PROJECT_SETTINGS.test(name)));
  if (!inParts.some(([path]) => strayName(path))) return new Map(inParts);
  // An exercise may be about a log file. It then names that file, or a pattern for it.
  const text = inParts
    .filter(([path]) => !strayName(path) && !basename(path).startsWith('.'))
    .map(([, content]) => decodeText(content) ?? '')
    .join('\n');
  const isNamed = (name: string): boolean =>
    [name, `*${posix.extname(name) || name}`].some((form) =>
      new RegExp(`(?<![\\w.)\\]-])${RegExp.escape(form)}(?![\\w(-])`).test(text),
    );
  return new Map(inParts.filter(([path]) => !strayName(path) || isNamed(strayName(path) as string)));
}

/** The known programs of an exercise, and what its statement links to. */
function namedPaths(candidate: Tree): string[] {
  const programs = valueAt(parseJson(textOf(candidate, SETTINGS)), ['programs']);
  const links = textOf(candidate, STATEMENT).matchAll(/(?:\]\(|\bsrc=["'])([^\s()"'\]]{1,300})/g);
  return [
    ...(Array.isArray(programs) ? programs.map((each) => posix.normalize(String(valueAt(each, ['path'])))) : []),
    ...links.map(([, path = '']) => posix.normalize(path)).filter((path) => candidate.has(path)),
  ].map((path) => path.replace(/\/$/, ''));
}
