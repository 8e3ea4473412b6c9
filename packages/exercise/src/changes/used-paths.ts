import { AsyncLocalStorage } from 'node:async_hooks';

const recording = new AsyncLocalStorage<Set<string>>();

/** The files and whole folders on disk that `read` asks for. No format has to list its shared files itself. */
export async function recordUses(read: () => Promise<unknown>): Promise<Set<string>> {
  const paths = new Set<string>();
  await recording.run(paths, read);
  return paths;
}

export function noteUse(path: string): string {
  recording.getStore()?.add(path);
  return path;
}
