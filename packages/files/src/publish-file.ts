import { renameSync, rmSync } from 'node:fs';

/** `write` makes a file beside `path`, which then takes its place. After a kill or a full disk, `path` is the old one or the new. */
export function publishFile(path: string, write: (draft: string) => unknown): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
