import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { encodeText, readTree, type Tree, treeDigest } from '@exgen/files';
import { cached } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { brokenTool } from '../core/machine/machine-fault.ts';
import { classArchive } from './archive.ts';
import type { Jdk } from './jdk.ts';
import { defaultJars } from './libraries.ts';

const SOURCES = join(import.meta.dirname, 'runner');

export const REQUEST = 'report/request.txt';
/** For `WarmTasks.java`. */
export const OPEN_JAVAC = '--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED';

/** A program of `runner/`, made once in the user's cache. */
export interface InstalledRunner {
  /** The folder of its classes. */
  classes: string;
  /** What lets a JVM start sooner. */
  flags: string[];
  mounts: string[];
}

/** It needs nothing but the JDK, so io tests run without Maven. Its flags suit any class path. */
export async function installCompiler(jdk: Jdk): Promise<InstalledRunner> {
  const classes = await compiled(jdk, 'CompilerTraining', async () => []);
  const sources = ['Request', 'Events', 'References', 'GlobalState', 'Seeds', 'WarmTasks'].map(sourcePath);
  const args = [OPEN_JAVAC, '-cp', classes, 'org.junit.exgen.CompilerTraining', ...sources];
  return installed(jdk, classes, await classArchive(jdk, [], { id: basename(classes), args }));
}

/** For a class path that starts with `jars`. */
export async function installTester(jdk: Jdk, jars: readonly string[]): Promise<InstalledRunner> {
  const classes = await compiled(jdk, 'TestTraining', defaultJars);
  const args = ['-cp', [...(await defaultJars()), classes].join(delimiter), 'org.junit.exgen.TestTraining'];
  return installed(jdk, classes, await classArchive(jdk, jars, { id: basename(classes), args }));
}

/** Lines of a key, a tab and a value, as `Request.java` reads them. */
export function requestFile(fields: Record<string, readonly string[]>): Tree {
  const lines = Object.entries(fields).flatMap(([key, values]) => values.map((value) => `${key}\t${value}\n`));
  return new Map([[REQUEST, encodeText(lines.join(''))]]);
}

function installed(jdk: Jdk, classes: string, archive: string | undefined): InstalledRunner {
  return {
    classes,
    flags: archive ? [`-XX:SharedArchiveFile=${archive}`] : [],
    mounts: [...jdk.mounts, classes, ...(archive ? [archive] : [])],
  };
}

/** The folder of a class and of all that it uses. */
function compiled(jdk: Jdk, name: string, jars: () => Promise<string[]>): Promise<string> {
  return cached('java-runner', [name, treeDigest(readTree(SOURCES))], async (draft) => {
    const paths = ['-cp', [draft, ...(await jars())].join(delimiter), '-sourcepath', SOURCES, '-d', draft];
    const { ok, output } = await runHostTool([jdk.javac, '--release', '17', '-nowarn', ...paths, sourcePath(name)]);
    if (!ok || !existsSync(join(draft, `org/junit/exgen/${name}.class`)))
      throw brokenTool(`${jdk.javac} does not compile exgen's test runner. ${output.slice(0, 1500)}`);
  });
}

function sourcePath(name: string): string {
  return join(SOURCES, `org/junit/exgen/${name}.java`);
}
