import { existsSync, rmSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { encodeText, readTree, type Tree, treeDigest, withScratchFolder } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { cached } from '../cache.ts';
import { runHostTool } from '../host-tools.ts';
import { type Jdk, jvmFlags } from './jdk.ts';
import { defaultJars } from './libraries.ts';

const SOURCES = join(import.meta.dirname, 'runner');

export const REQUEST = 'report/request.txt';
/** For `WarmTasks.java`. */
export const OPEN_JAVAC = '--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED';

export interface InstalledRunner {
  /** The folder of its classes. */
  classes: string;
  /** What lets a JVM start sooner. */
  flags: string[];
  mounts: string[];
}

/** One of the programs of `runner/`, and an archive of the JDK's classes, made once in the user's cache. */
export async function installRunner(jdk: Jdk, program: 'Compiler' | 'Main'): Promise<InstalledRunner> {
  // The compiler also serves exercises that have no JUnit, on machines that have no Maven.
  const compiler = await compiled(jdk, 'Training', async () => []);
  const classes = program === 'Main' ? await compiled(jdk, program, defaultJars) : compiler;
  const archive = await archiveOf(jdk, compiler);
  return {
    classes,
    flags: archive ? [`-XX:SharedArchiveFile=${archive}`] : [],
    mounts: [...jdk.mounts, classes, ...(archive ? [archive] : [])],
  };
}

/** Lines of a key, a tab and a value, as `Request.java` reads them. */
export function requestOf(fields: Record<string, readonly string[]>): Tree {
  const lines = Object.entries(fields).flatMap(([key, values]) => values.map((value) => `${key}\t${value}\n`));
  return new Map([[REQUEST, encodeText(lines.join(''))]]);
}

/** The folder of a class and of all that it uses. */
function compiled(jdk: Jdk, name: string, jars: () => Promise<string[]>): Promise<string> {
  return cached('java-runner', [name, treeDigest(readTree(SOURCES))], async (draft) => {
    const paths = ['-cp', [draft, ...(await jars())].join(delimiter), '-sourcepath', SOURCES, '-d', draft];
    const { ok, output } = await runHostTool([jdk.javac, '--release', '17', '-nowarn', ...paths, sourceOf(name)]);
    if (!ok)
      throw new ExgenError('environment', `exgen's test runner for Java does not compile:\n${output.slice(0, 1500)}`);
  });
}

function sourceOf(name: string): string {
  return join(SOURCES, `org/junit/exgen/${name}.java`);
}

/**
 * The classes of the JDK that javac and tests use, parsed beforehand (class data sharing). It holds no others, so it fits
 * every class path. Where it cannot be made, Java only starts more slowly.
 */
async function archiveOf(jdk: Jdk, classes: string): Promise<string | undefined> {
  const java = [jdk.java, ...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1'];
  const folder = await cached('java-archive', [jdk.java, jdk.version, statSync(jdk.java).mtimeMs], (draft) =>
    withScratchFolder(async (scratch) => {
      const list = join(scratch, 'list');
      const sources = ['Request', 'Events', 'References', 'GlobalState', 'Seeds', 'WarmTasks'].map(sourceOf);
      const training = ['-cp', classes, 'org.junit.exgen.Training', scratch, ...sources];
      await runHostTool([...java, OPEN_JAVAC, `-XX:DumpLoadedClassList=${list}`, ...training], scratch);
      const dump = ['-Xshare:dump', `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${draft}/jdk.jsa`];
      if (!(await runHostTool([...java, ...dump], scratch)).ok) rmSync(join(draft, 'jdk.jsa'), { force: true });
    }),
  ).catch(() => undefined);
  return folder && existsSync(join(folder, 'jdk.jsa')) ? join(folder, 'jdk.jsa') : undefined;
}
