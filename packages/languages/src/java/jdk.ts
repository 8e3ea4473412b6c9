import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { once, queryHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';

const OLDEST = 17;

export interface Jdk {
  java: string;
  javac: string;
  version: string;
  major: number;
  mounts: string[];
}

/** The JDK of `JAVA_HOME`, or else that of the `java` on PATH. */
export const findJdk: () => Promise<Jdk> = once(async () => {
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java';
  const { output } = await queryHostTool([java, '-XshowSettings:properties', '-version']);
  const property = (name: string): string =>
    new RegExp(`^\\s*${RegExp.escape(name)} = (.*)$`, 'm').exec(output)?.[1] ?? '';
  const [home, version] = [property('java.home'), property('java.version')];
  const major = Number.parseInt(version, 10);
  if (!(major >= OLDEST) || !existsSync(join(home, 'bin/javac'))) {
    const cure = 'Install one, for instance with "sudo apt-get install default-jdk-headless", or set JAVA_HOME.';
    const cause = version
      ? `${home} is Java ${version}, or has no compiler.`
      : `"${java} -version" gives no version. ${output.slice(0, 300)}`.trim();
    throw new MachineFault(`No working JDK ${OLDEST} or later was found: ${cause}\n${cure}`);
  }
  const mounts = [home, ...settingsFolders(home)];
  return { java: join(home, 'bin/java'), javac: join(home, 'bin/javac'), version, major, mounts };
});

/** A small machine's choices, which start fast and keep threads and memory in bounds on any machine. */
export function jvmFlags(heapBytes: number): string[] {
  return [
    '-XX:+UseSerialGC',
    '-XX:-UsePerfData',
    '-XX:ActiveProcessorCount=2',
    '-Xlog:disable',
    '-XX:+DisplayVMOutputToStderr',
    `-Xmx${Math.floor(heapBytes / 2 ** 20)}m`,
    '-Dfile.encoding=UTF-8',
  ];
}

/** What a JVM needs beside the heap that the exercise is allowed. */
export const JVM_OVERHEAD_BYTES = 400 * 2 ** 20;

// Distributions keep a JDK's settings under /etc, and link to them.
function settingsFolders(home: string): string[] {
  const files = ['conf/security/java.security', 'lib/jvm.cfg'].map((path) => join(home, path)).filter(existsSync);
  return files.flatMap((path) => /^\/etc\/[^/]+/.exec(realpathSync(path))?.[0] ?? []);
}
