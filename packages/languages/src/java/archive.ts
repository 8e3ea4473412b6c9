import { existsSync, rmSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { cached } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { type Jdk, jvmFlags } from './jdk.ts';

/**
 * Classes that are parsed and checked beforehand (class data sharing), for a JVM whose class path starts with `jars`.
 * It has those that `training` loads, which is a program of exgen's own and is given a folder to write in. No code of
 * `jars` runs. Where there can be no archive, Java only starts more slowly.
 */
export async function classArchive(
  jdk: Jdk,
  jars: readonly string[],
  training: { id: string; args: readonly string[] },
): Promise<string | undefined> {
  const java = [jdk.java, ...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1'];
  // The JVM refuses an archive whose files have other times.
  const key = [training.id, ...[jdk.java, ...jars].map((path) => [path, statSync(path).mtimeMs])];
  const folder = await cached(jars.length > 0 ? 'junit-archive' : 'javac-archive', key, async (draft) => {
    const lists = await cached('java-classes', key.slice(0, 2), (listing) =>
      withScratchFolder(async (scratch) => {
        await runHostTool(
          [...java, `-XX:DumpLoadedClassList=${join(listing, 'list')}`, ...training.args, scratch],
          scratch,
        );
      }),
    );
    const archive = join(draft, 'classes.jsa');
    const files = [`-XX:SharedClassListFile=${join(lists, 'list')}`, `-XX:SharedArchiveFile=${archive}`];
    const classPath = jars.length > 0 ? ['-cp', jars.join(delimiter)] : [];
    if (!(await runHostTool([...java, '-Xshare:dump', ...files, ...classPath], draft)).ok)
      rmSync(archive, { force: true });
  }).catch(() => undefined);
  return folder && existsSync(join(folder, 'classes.jsa')) ? join(folder, 'classes.jsa') : undefined;
}
