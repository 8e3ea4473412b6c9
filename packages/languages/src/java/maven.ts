import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { ExgenError, listSome } from '@exgen/protocol';
import pLimit from 'p-limit';
import { cached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import { formatArtifact } from './build-files/declarations.ts';
import type { Coordinates } from './build-files/java-build.ts';
import { writePom } from './build-files/pom.ts';

const GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath';

// Maven's local repository is not safe for two of them at once.
const inTurn = pLimit(1);

/**
 * The jars of these dependencies, in class-path order, from the user's cache. Maven fetches them, with the user's own
 * mirrors, from a pom that contains nothing but coordinates. `check` sees them before they are kept.
 */
export async function resolveJars(declarations: Coordinates, check?: (jars: string[]) => void): Promise<string[]> {
  if (declarations.dependencies.length === 0) return [];
  const pom = writePom('dependencies', declarations);
  const what = listSome(declarations.dependencies.map(formatArtifact));
  const folder = await cached('maven', pom, async (draft) => {
    const jars = await inTurn(() => withScratchFolder((scratch) => runMaven(pom, scratch, what)));
    check?.(jars);
    // Copies, so that the sandbox never sees the user's Maven folder, which has passwords.
    for (const [index, jar] of jars.entries())
      copyFileSync(jar, join(draft, `${String(index).padStart(3, '0')}-${basename(jar)}`));
  });
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jar'))
    .sort()
    .map((name) => join(folder, name));
}

async function runMaven(pom: string, folder: string, what: string): Promise<string[]> {
  if (!Bun.which('mvn')) {
    throw new MachineFault(
      `Maven is needed to fetch ${what}. Install it, for instance with "sudo apt-get install maven".`,
    );
  }
  writeFileSync(join(folder, 'pom.xml'), pom);
  const options = ['--batch-mode', '--quiet', '--strict-checksums', ...(isOffline() ? ['--offline'] : [])];
  const command = ['mvn', ...options, GOAL, '-Dmdep.outputFile=classpath'];
  const { ok, output } = await runHostTool(command, folder, /^(MAVEN_|JAVA_HOME$)/);
  const classPath = ok ? readFileSync(join(folder, 'classpath'), 'utf8') : undefined;
  if (classPath !== undefined) return classPath.split(delimiter).filter((path) => path.endsWith('.jar'));
  const cause = isOffline()
    ? 'Fetch them with "exgen doctor --install", followed by the path of the exercise if it declares them.'
    : `Maven says: ${/^\[ERROR\] (?!.*problems were encountered)(.+)/m.exec(output)?.[1] ?? output.slice(-300)}`;
  throw new ExgenError('environment', `The Java dependencies ${what} are not available. ${cause}`);
}
