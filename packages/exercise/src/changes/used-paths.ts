import { AsyncLocalStorage } from 'node:async_hooks';

/** Files and whole folders. */
export interface Uses {
  onDisk: Set<string>;
  /** `repository` is the folder that has `.git`. */
  onBranches: { repository: string; ref: string; path: string }[];
}

const recording = new AsyncLocalStorage<Uses>();

/** What `read` asks for. No format has to list its shared files itself. */
export async function recordUses(read: () => Promise<unknown>): Promise<Uses> {
  const uses: Uses = { onDisk: new Set(), onBranches: [] };
  await recording.run(uses, read);
  return uses;
}

export function noteUse(path: string): string {
  recording.getStore()?.onDisk.add(path);
  return path;
}

export function noteUseOfBranch(use: Uses['onBranches'][number]): void {
  recording.getStore()?.onBranches.push(use);
}
