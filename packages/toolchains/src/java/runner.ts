import { delimiter, join } from 'node:path';
import { readTree, treeDigest } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { cached } from '../cache.ts';
import { runHostTool } from '../host-tools.ts';
import type { Jdk } from './jdk.ts';
import { defaultJars } from './libraries.ts';

const SOURCES = join(import.meta.dirname, 'runner');

export const RUNNER_MAIN = 'org.junit.exgen.Main';

/** The classes of `runner/`, compiled once into the user's cache. */
export function runnerClasses(jdk: Jdk): Promise<string> {
  const sources = readTree(SOURCES);
  return cached('java-runner', treeDigest(sources), async (draft) => {
    const files = [...sources.keys()].map((path) => join(SOURCES, path));
    const { ok, output } = await runHostTool([
      jdk.javac,
      '--release',
      '17',
      '-nowarn',
      '-cp',
      (await defaultJars()).join(delimiter),
      '-d',
      draft,
      ...files,
    ]);
    if (!ok)
      throw new ExgenError('environment', `exgen's test runner for Java does not compile:\n${output.slice(0, 1500)}`);
  });
}
