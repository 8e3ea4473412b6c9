import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { checkTree, isIgnored, TREE_LIMITS, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { type Ancestor, ancestorsOf } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';

/** A partial clone would fetch what it lacks, by whatever command its own config names. */
const SAFE = ['-c', 'protocol.allow=never', '-c', 'core.fsmonitor=false', '--literal-pathspecs'];

export interface Branches {
  /** The ref of each, by its name without a remote's. A local branch hides a remote one. */
  refs: ReadonlyMap<string, string>;
  /** Undefined with a detached head. */
  current: string | undefined;
}

const known = new WeakMap<Folder, Branches>();

/** None if the folder is in no git repository. */
export function branchesAround(folder: Folder): Branches {
  const top = repositoryOf(folder)?.folder;
  return top ? known.getOrInsertComputed(top, listBranches) : { refs: new Map(), current: undefined };
}

/** The files under `path` on a branch, by their paths from `folder`. Links and submodules are left out. */
export function filesOnBranch(folder: Folder, ref: string, path = '.'): Tree {
  const { folder: top, down } = repositoryOf(folder) as Ancestor;
  const listed = `${git(top, ['ls-tree', '-r', '-l', '-z', ref, '--', join(...down, path)])}`;
  const entries = [...listed.matchAll(/100\d{3} blob (\w+) +(\d+)\t([^\0]+)\0/g)]
    .map(([, id = '', size, file = '']) => ({ id, size: Number(size), file }))
    .filter(({ file }) => !file.split('/').some((name) => isIgnored(name)));
  const contents = git(top, ['cat-file', '--batch'], entries.map(({ id }) => `${id}\n`).join(''));
  let end = -1;
  const tree = new Map(
    entries.map(({ file, size }): [string, Uint8Array] => {
      const start = contents.indexOf('\n', end + 1) + 1;
      end = start + size;
      return [file, contents.subarray(start, end)];
    }),
  );
  if (end + 1 !== contents.length) throw new ExgenError('input', `This clone lacks files of ${ref}. Fetch it in full.`);
  checkTree(tree);
  return new Map([...tree].map(([file, content]) => [relative(join('/', ...down), `/${file}`), content]));
}

function repositoryOf(folder: Folder): Ancestor | undefined {
  return ancestorsOf(folder).find((each) => existsSync(join(each.folder.path, '.git')));
}

function listBranches(top: Folder): Branches {
  const lines = `${git(top, ['for-each-ref', '--format=%(HEAD)%(refname)', 'refs/heads', 'refs/remotes'])}`;
  const listed = [...lines.matchAll(/^(.)(refs\/(?:heads|remotes\/[^/]+)\/(.+))$/gm)];
  return {
    refs: new Map(listed.toReversed().map(([, , ref = '', name = '']) => [name, ref])),
    current: listed.find(([, mark]) => mark === '*')?.[3],
  };
}

function git(top: Folder, args: string[], input = ''): Buffer {
  const program = Bun.which('git');
  if (!program) throw new ExgenError('input', 'git is not installed, so exgen cannot look at other branches.');
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const cwd = resolve(top.path);
  const { success, stdout, stderr } = Bun.spawnSync([program, ...SAFE, ...args], {
    cwd,
    // Not the variables of a hook that started exgen, which name another repository or index.
    env: {
      PATH,
      HOME,
      XDG_CONFIG_HOME,
      GIT_NO_LAZY_FETCH: '1',
      GIT_ALLOW_PROTOCOL: '',
      GIT_CEILING_DIRECTORIES: dirname(cwd),
    },
    stdin: Buffer.from(input),
    maxBuffer: 2 * TREE_LIMITS.bytes,
    timeout: 60_000,
  });
  if (success) return stdout;
  throw new ExgenError('input', `git cannot read ${top.path}: ${`${stderr}`.trim() || 'a branch is too large.'}`);
}
