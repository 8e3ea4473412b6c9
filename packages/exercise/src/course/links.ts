import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { mayFollow } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { markedTop } from './top.ts';

/**
 * For a path from the command line. It may name any place, but a pull request can turn a name in the course into a
 * link, and a course's CI would then show what lies outside in its findings.
 */
export function refuseLinkOut(path: string): void {
  let folder = isAbsolute(path) ? '/' : realpathSync('.');
  const names = path.split('/');
  for (const [at, name] of names.entries()) {
    const own = join(folder, name);
    if (!existsSync(own)) return;
    const [target, top] = [realpathSync(own), lstatSync(own).isSymbolicLink() && markedTop(folder)];
    if (top && !mayFollow(target, top))
      throw new ExgenError(
        'input',
        `${names.slice(0, at + 1).join('/')} is a link to a place outside the course. To use that place, give its own path.`,
      );
    folder = target;
  }
}
