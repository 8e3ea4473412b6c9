import { closeSync, openSync } from 'node:fs';

/** For `using`, which closes it. */
export function openFile(...args: Parameters<typeof openSync>): { fd: number } & Disposable {
  const fd = openSync(...args);
  return { fd, [Symbol.dispose]: () => closeSync(fd) };
}
