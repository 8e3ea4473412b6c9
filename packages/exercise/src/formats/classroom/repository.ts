import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkTree, isIgnored, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { noteUseOfBranch } from '../../changes/used-paths.ts';
import { type Ancestor, ancestorsOf } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { git } from '../../git.ts';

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
  noteUseOfBranch({ repository: top.path, ref, path: join(top.path, ...down, path) });
  const listed = `${ask(top, ['ls-tree', '-r', '-l', '-z', ref, '--', join(...down, path)])}`;
  const entries = [...listed.matchAll(/100\d{3} blob (\w+) +(\d+)\t([^\0]+)\0/g)]
    .map(([, id = '', size, file = '']) => ({ id, size: Number(size), file }))
    .filter(({ file }) => !file.split('/').some((name) => isIgnored(name)));
  const contents = ask(top, ['cat-file', '--batch'], entries.map(({ id }) => `${id}\n`).join(''));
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
  const lines = `${ask(top, ['for-each-ref', '--format=%(HEAD)%(refname)', 'refs/heads', 'refs/remotes'])}`;
  const listed = [...lines.matchAll(/^(.)(refs\/(?:heads|remotes\/[^/]+)\/(.+))$/gm)];
  return {
    refs: new Map(listed.toReversed().map(([, , ref = '', name = '']) => [name, ref])),
    current: listed.find(([, mark]) => mark === '*')?.[3],
  };
}

function ask(top: Folder, args: string[], input = ''): Buffer {
  const { ok, output, error } = git(top.path, args, { input });
  if (ok) return output;
  throw new ExgenError('input', `exgen cannot look at the other branches of ${top.path}: ${error}`);
}
