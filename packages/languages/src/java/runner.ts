import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { encodeText, readTree, type Tree, treeDigest, withScratchFolder } from '@exgen/files';
import { cached } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { brokenTool } from '../core/machine/machine-fault.ts';
import { type Jdk, jvmFlags } from './jdk.ts';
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
  const sources = ['Request', 'Events', 'Build', 'AresLoader', 'GlobalState', 'Seeds', 'WarmTasks'].map(sourcePath);
  const args = [OPEN_JAVAC, '-cp', classes, 'org.junit.exgen.CompilerTraining', ...sources];
  return withArchive(jdk, classes, [], args);
}

/** For a class path that starts with `jars`. */
export async function installTester(jdk: Jdk, jars: string[]): Promise<InstalledRunner> {
  const classes = await compiled(jdk, 'TestTraining', defaultJars);
  const args = ['-cp', [...(await defaultJars()), classes].join(delimiter), 'org.junit.exgen.TestTraining'];
  return withArchive(jdk, classes, jars, args);
}

/** Lines of a key, a tab and a value, as `Request.java` reads them. */
export function requestFile(fields: Record<string, readonly string[]>): Tree {
  const lines = Object.entries(fields).flatMap(([key, values]) => values.map((value) => `${key}\t${value}\n`));
  return new Map([[REQUEST, encodeText(lines.join(''))]]);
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

/**
 * Adds classes that are parsed and checked beforehand (class data sharing), for a JVM whose class path starts with `jars`.
 * It has those that `training` loads, which is a program of exgen's own and is given a folder to write in. No code of
 * `jars` runs. Where there can be no archive, Java only starts more slowly.
 */
async function withArchive(jdk: Jdk, classes: string, jars: string[], training: string[]): Promise<InstalledRunner> {
  const java = [jdk.java, ...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1'];
  // The JVM refuses an archive whose files have other times.
  const key = [basename(classes), ...[jdk.java, ...jars].map((path) => [path, statSync(path).mtimeMs])];
  const folder = await cached(jars.length > 0 ? 'junit-archive' : 'javac-archive', key, async (draft) => {
    const lists = await cached('java-classes', key.slice(0, 2), (listing) =>
      withScratchFolder((scratch) =>
        runHostTool([...java, `-XX:DumpLoadedClassList=${join(listing, 'list')}`, ...training, scratch], scratch),
      ),
    );
    const archive = join(draft, 'classes.jsa');
    const files = [`-XX:SharedClassListFile=${join(lists, 'list')}`, `-XX:SharedArchiveFile=${archive}`];
    const classPath = jars.length > 0 ? ['-cp', jars.join(delimiter)] : [];
    if (!(await runHostTool([...java, '-Xshare:dump', ...files, ...classPath], draft)).ok)
      rmSync(archive, { force: true });
  }).catch(() => undefined);
  const archives = folder ? [join(folder, 'classes.jsa')].filter(existsSync) : [];
  const flags = archives.map((archive) => `-XX:SharedArchiveFile=${archive}`);
  return { classes, flags, mounts: [...jdk.mounts, classes, ...archives] };
}
