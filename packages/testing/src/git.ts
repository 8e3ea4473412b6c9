import { scratch, write } from './files.ts';

/** A repository with `main` checked out. Each other branch starts from it, and changes these files. */
export function repository(main: Record<string, string>, branches: Record<string, Record<string, string>>): string {
  const folder = scratch(main);
  const commit = (): void => {
    git(folder, 'add', '-A');
    git(folder, 'commit', '--allow-empty', '-m', 'Change');
  };
  git(folder, 'init', '-b', 'main');
  commit();
  for (const [name, files] of Object.entries(branches)) {
    git(folder, 'checkout', '-b', name);
    write(folder, files);
    commit();
    git(folder, 'checkout', 'main');
  }
  return folder;
}

export function git(cwd: string, ...args: string[]): void {
  const { success, stderr } = Bun.spawnSync(['git', '-c', 'user.name=A', '-c', 'user.email=a@example.org', ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
  });
  if (!success) throw new Error(`${stderr}`);
}
