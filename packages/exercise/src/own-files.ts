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
/** Not source code, such as `token.py`, nor the data of an io test. */
const DATA_FILE = /^[^.]+$|\.(txt|jsonl?|ya?ml|toml|ini|cfg|conf|properties|xml|csv|pickle)$/i;
const SECRET_DATA =
  /(^|[._-])(credentials?|creds|secrets?|tokens?|passwords?|(api|access|private)[._-]?keys?|service[._-]?account(key)?)([._-]|$)|^(keys?|auth|cookies)\./i;
const KEY_FILE = /\.(pem|key|p12|pfx|jks|keystore|kdbx)$|^id_(rsa|dsa|ecdsa|ed25519)$/i;
const LOG_DATA = /(^|[._-])(logs?|transcript)([_-]\d[\w-]*)?\.(txt|jsonl)$/i;
const PRIVATE_FOLDER = /^(logs?|transcripts|secrets|credentials)$/i;
/** The hidden files that set up a project. Any other is the state of an editor or an agent. */
const PROJECT_SETTINGS =
  /^\.(git(ignore|attributes|keep)|editorconfig|env\.\w+|mvn|clang-\w+|[\w-]+-version|(babel|swc|eslint|prettier|mocha|coverage|pylint|nvm)\w*(\.\w+)?)$/;

/** The files of a candidate that belong to its exercise or its answer, without what a system left beside or among them. */
export function ownFiles(candidate: Tree, task: Task): Tree {
  const parts = [...PARTS[task], ...(task === 'exercise' ? namedPaths(candidate) : [])];
  const inParts = [...candidate].filter(
    ([path]) => parts.some((part) => path === part || path.startsWith(`${part}/`)) && !holdsCredentials(path),
  );
  if (!inParts.some(([path]) => mentionsFor(path))) return new Map(inParts);
  // An exercise may be about a log or a file of passwords. It then names that file.
  const text = inParts
    .filter(([path]) => !mentionsFor(path) && !basename(path).startsWith('.'))
    .map(([, content]) => decodeText(content) ?? '')
    .join('\n');
  const isMentioned = (form: string): boolean =>
    new RegExp(
      // A name such as `logs` is also a word, so it counts only in quotes or in a path.
      form.includes('.') || form.startsWith('*')
        ? `(?<![\\w.)\\]-])${RegExp.escape(form)}(?![\\w(-])`
        : `["'\`/]${RegExp.escape(form)}["'\`/]|\\s${RegExp.escape(form)}/`,
    ).test(text);
  return new Map(inParts.filter(([path]) => mentionsFor(path)?.some(isMentioned) ?? true));
}

export function holdsCredentials(path: string): boolean {
  return path.split('/').some((name) => CREDENTIALS.test(name));
}

/** For a file that looks stray, the names and patterns by which an exercise can claim it. */
function mentionsFor(path: string): string[] | undefined {
  const [names, file] = [path.split('/'), basename(path)];
  const withPattern = (name: string): string[] => [name, `*${posix.extname(name) || name}`];
  const stray = names.find(
    (name) => LOG_OR_BACKUP.test(name) || (name.startsWith('.') && !PROJECT_SETTINGS.test(name)),
  );
  if (stray) return withPattern(stray);
  if (KEY_FILE.test(file)) return [file];
  if (!DATA_FILE.test(file)) return undefined;
  // `require` finds a JSON file without its extension.
  if (SECRET_DATA.test(file)) return file.endsWith('.json') ? [file, `./${basename(file, '.json')}`] : [file];
  const folder = names.slice(0, -1).find((name) => PRIVATE_FOLDER.test(name));
  if (folder) return [file, folder];
  return LOG_DATA.test(file) ? withPattern(file) : undefined;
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
