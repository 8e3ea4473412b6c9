// Ares 2 has no security manager. Its agent and its aspects, which are woven into the program, guard each call.
import { basename, delimiter, dirname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import { ExgenError } from '@exgen/protocol';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { Artifact, Coordinates, JavaBuild } from './build-files/java-build.ts';
import { type Jdk, jvmFlags } from './jdk.ts';

/** As its manual lists them. */
const EXPORTED = ['java.lang', 'jdk.internal.misc'];
const OPENED = `java.io java.lang java.lang.reflect java.net java.nio java.nio.channels java.util java.util.concurrent
  java.util.concurrent.atomic java.util.concurrent.locks jdk.internal.misc sun.net.www.protocol.http
  sun.net.www.protocol.https sun.nio.ch`.split(/\s+/);

/** For its own analysis of the program and the JDK, on top of the time limit. */
const [OWN_TIME_MS, AGENT_TIME_MS] = [15_000, 120_000];

export interface Ares2 {
  /** For the JVM that runs the tests. */
  flags: string[];
  mounts: string[];
  ownTimeMs: number;
  /** Changes the program's classes in `folder`, as the build tool's plug-in would. */
  weave(sandbox: Sandbox, jdk: Jdk, folder: string): Promise<void>;
}

export function isAres2({ group, name }: Artifact): boolean {
  return group === 'de.tum.cit.ase' && name === 'ares';
}

/** It guards only tests that ask for it. To others it merely brings JUnit. */
export function asksForAres2(tests: Tree): boolean {
  return tests.keys().some((path) => path.endsWith('.java') && textOf(tests, path).includes('de.tum.cit.ase.ares.'));
}

/** `jars` are those that `build` declares, and `resolve` fetches more. */
export async function openAres2(
  build: JavaBuild,
  tests: Tree,
  jars: readonly string[],
  resolve: (declared: Coordinates) => Promise<string[]>,
): Promise<Ares2> {
  const [ares, runtime] = [findJar(jars, 'ares'), findJar(jars, 'aspectjrt')];
  const fetchOne = async (artifact: Artifact): Promise<string[]> =>
    resolve({ dependencies: [{ ...artifact, exclusions: [{ group: '*', name: '*' }] }] });
  const isWoven = /aspectj-maven-plugin|io\.freefair\.aspectj/.test(textOf(tests, build.file));
  // The agent takes most of the time of a run, and only a policy that asks for it uses it.
  const needsAgent = tests
    .keys()
    .some((path) => /\.ya?ml$/.test(path) && textOf(tests, path).includes('_AND_INSTRUMENTATION'));
  const agent = needsAgent
    ? await fetchOne({ group: 'de.tum.cit.ase', name: 'ares', version: ares.version, classifier: 'agent' })
    : [];
  const weaver = isWoven
    ? await fetchOne({ group: 'org.aspectj', name: 'aspectjtools', version: runtime.version })
    : [];
  return {
    flags: [
      ...agent.map((jar) => `-javaagent:${jar}`),
      `-Xbootclasspath/a:${runtime.path}`,
      ...EXPORTED.map((name) => `--add-exports=java.base/${name}=ALL-UNNAMED`),
      ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
      '--add-opens=jdk.unsupported/sun.misc=ALL-UNNAMED',
    ],
    mounts: [...agent, ...weaver].map((jar) => dirname(jar)),
    ownTimeMs: needsAgent ? AGENT_TIME_MS : OWN_TIME_MS,
    async weave(sandbox, jdk, folder) {
      if (!isWoven) return;
      const java = [jdk.java, ...jvmFlags(2 ** 30), '-XX:TieredStopAtLevel=1', '-cp', ...weaver];
      const paths = ['-inpath', folder, '-aspectpath', ares.path, '-classpath', jars.join(delimiter), '-d', folder];
      const argv = [...java, 'org.aspectj.tools.ajc.Main', '-17', '-nowarn', '-Xlint:ignore', ...paths];
      const { code, stdout, stderr } = await sandbox.exec({ argv, env: {} }, BUILD_ALLOWANCE);
      if (code !== 0)
        throw new ExgenError(
          'environment',
          `AspectJ could not weave Ares into the program. ${`${stdout}${stderr}`.slice(0, 500)}`,
        );
    },
  };
}

function findJar(jars: readonly string[], name: string): { path: string; version: string } {
  for (const path of jars) {
    const version = new RegExp(`^\\d+-${name}-(\\d.*?)\\.jar$`).exec(basename(path))?.[1];
    if (version && !version.endsWith('-agent')) return { path, version };
  }
  throw new ExgenError('environment', `The exercise uses Ares 2, and its dependencies do not include ${name}.`);
}
