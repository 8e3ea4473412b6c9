import { dirname, join, resolve } from 'node:path';
import { isFolder } from '@exgen/files';
import { environmentFor } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';

/** A commit can make a folder look like a bare repository, and git would run the filters that its `config` names. */
const SAFE = ['--literal-pathspecs', '-c', 'core.fsmonitor=false', '-c', 'safe.bareRepository=explicit'];

/** Absolute. From where the branch left `ref` to the working tree, with deleted and untracked files. */
export function changedSince(ref: string, path: string): string[] {
  const top = git(nearestFolder(path), 'rev-parse', '--show-toplevel');
  if (!top.ok) throw new ExgenError('input', `--since needs a git repository, and ${path} is in none. ${top.error}`);
  const root = top.output.trimEnd();
  const commit = git(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  if (!commit.ok)
    throw new ExgenError(
      'input',
      `The repository has no commit "${ref}". A CI job often fetches only the last one: on GitHub, set fetch-depth: 0.`,
    );
  // A shallow clone may lack the fork point. The commit itself then stands in.
  const base = (git(root, 'merge-base', commit.output.trim(), 'HEAD').output || commit.output).trim();
  return [
    git(root, 'diff', '--name-only', '--no-renames', '--no-ext-diff', '-z', base, '--'),
    git(root, 'ls-files', '--others', '--exclude-standard', '-z'),
  ].flatMap(({ ok, output, error }) => {
    if (!ok) throw new ExgenError('environment', `git could not list the changes since ${ref}. ${error}`);
    return output.split('\0').flatMap((file) => (file ? join(root, file) : []));
  });
}

/** Whether git has the file, or has had it. */
export function isKnownToGit(path: string): boolean {
  const ask = (...args: string[]): boolean =>
    !!Bun.which('git') && git(nearestFolder(path), ...args, '--', resolve(path)).output !== '';
  return ask('ls-files') || ask('rev-list', '-1', 'HEAD');
}

/** The path itself if it is a folder, or else the first above it that is there. */
export function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(resolve(path)));
}

function git(cwd: string, ...args: string[]): { ok: boolean; output: string; error: string } {
  if (!Bun.which('git')) throw new ExgenError('environment', '--since needs git, which is not installed.');
  const { success, stdout, stderr } = Bun.spawnSync(['git', ...SAFE, ...args], {
    cwd,
    env: environmentFor({ env: ['GIT_CONFIG_GLOBAL', 'XDG_CONFIG_HOME'], secrets: [] }),
  });
  return { ok: success, output: success ? stdout.toString() : '', error: stderr.toString().trim() };
}
