import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nest, type Tree, treeDigest } from '@exgen/files';
import { type Program, Sandbox } from '@exgen/process';
import { ExgenError, type Isolation } from '@exgen/protocol';
import { BUILD_ALLOWANCE, readBuildErrors } from '../suite/build.ts';
import { cached } from './cache.ts';

const TIME_MS = 600_000;

interface SharedBuild {
  /** Its folder in the cache. */
  kind: string;
  /** Completes "exgen cannot build". */
  what: string;
  /** Of all that it reads beside `files`. */
  versions: unknown;
  files: Tree;
  mounts: readonly string[];
  /** It runs among the files, and writes `output` there. */
  command(root: string): Program;
  output: string;
  isolation: Isolation;
}

/**
 * The path of a file that takes long to build and serves many exercises. It is built in a sandbox that holds nothing
 * but what its key covers, so no exercise can change what another gets.
 */
export async function sharedBuild(build: SharedBuild): Promise<string> {
  const { kind, what, versions, files, mounts, command, output, isolation } = build;
  const key = [process.arch, versions, treeDigest(files), command('')];
  const fill = async (draft: string): Promise<void> => {
    await using sandbox = new Sandbox({ isolation, mounts });
    await sandbox.reset();
    await sandbox.put(nest(files, 'work'));
    const execution = await sandbox.exec(command(sandbox.root), { ...BUILD_ALLOWANCE, timeMs: TIME_MS });
    const [error] = readBuildErrors(execution, sandbox.root);
    const content = error ? undefined : await sandbox.get(`work/${output}`);
    if (!content)
      throw new ExgenError('environment', `exgen cannot build ${what}: ${error?.message ?? 'it is too large.'}`);
    writeFileSync(join(draft, output), content);
  };
  return join(await cached(kind, key, fill, what), output);
}
