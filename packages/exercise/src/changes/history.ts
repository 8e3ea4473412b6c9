import { dirname, join, resolve } from 'node:path';
import { isFolder } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { git } from '../git.ts';

export interface Changes {
  /** Absolute. In the working tree, with deleted and untracked files. */
  files: string[];
  /** The same for a branch that is not checked out. */
  onBranch(branch: string): string[];
}

const DIFF = ['diff', '--name-only', '--no-renames', '--no-ext-diff', '-z'];

/** From where the branch that is checked out left `ref`. */
export function changedSince(ref: string, path: string): Changes {
  if (!Bun.which('git')) throw new ExgenError('environment', '--since needs git, which is not installed.');
  const top = git(nearestFolder(path), ['rev-parse', '--show-toplevel'], { isTop: false });
  if (!top.ok) throw new ExgenError('input', `--since needs a git repository, and ${path} is in none. ${top.error}`);
  const root = `${top.output}`.trimEnd();
  const ask = (...args: string[]): string => `${git(root, args).output}`.trim();
  const list = (...args: string[]): string[] => {
    const { ok, output, error } = git(root, args);
    if (!ok) throw new ExgenError('environment', `git could not list the changes since ${ref}. ${error}`);
    return `${output}`.split('\0').flatMap((file) => (file ? join(root, file) : []));
  };
  const commit = ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  if (!commit)
    throw new ExgenError(
      'input',
      `The repository has no commit "${ref}". A CI job often fetches only the last one: on GitHub, set fetch-depth: 0.`,
    );
  // A shallow clone may lack the fork point. The commit itself then stands in.
  const base = ask('merge-base', commit, 'HEAD') || commit;
  const known = new Map<string, string[]>();
  return {
    files: [...list(...DIFF, base, '--'), ...list('ls-files', '--others', '--exclude-standard', '-z')],
    onBranch: (branch) =>
      known.getOrInsertComputed(branch, () => {
        if (!ask('rev-parse', '--verify', '--quiet', branch)) return [];
        // git does not record where one branch stood when another got a commit, so their dates have to tell.
        const seconds = Number(ask('rev-list', '-1', '--timestamp', base).split(' ')[0]);
        const then = ask('rev-list', '-1', '--first-parent', `--min-age=${seconds - 1}`, branch, '--');
        return then ? list(...DIFF, then, branch, '--') : list('ls-tree', '-r', '--name-only', '-z', branch);
      }),
  };
}

/** Whether git has the file, or has had it. */
export function isKnownToGit(path: string): boolean {
  const ask = (...args: string[]): boolean =>
    git(nearestFolder(path), [...args, '--', resolve(path)], { isTop: false }).output.length > 0;
  return ask('ls-files') || ask('rev-list', '-1', 'HEAD');
}

/** The path itself if it is a folder, or else the first above it that is there. */
export function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(resolve(path)));
}
