import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { withScratchFolder } from '@exgen/files';
import { digestBytes, digestHex, ExgenError, fetchedPackages, listSome, type ToolVersions } from '@exgen/protocol';
import pLimit from 'p-limit';
import { cached, isOffline } from '../core/machine/cache.ts';
import { runHostTool } from '../core/machine/host-tools.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import type { Testable } from '../core/suite/framework.ts';
import { type Ares2, asksForAres2, isAres2, openAres2 } from './ares-2.ts';
import { formatArtifact, readJavaBuild } from './build-files/declarations.ts';
import { ARES, type Artifact, type Coordinates, type JavaBuild, usesVintage } from './build-files/java-build.ts';
import { writePom } from './build-files/pom.ts';

/** For exercises without a build file. The first has JUnit 5, JUnit 4 and the core of Hamcrest. */
const DEFAULTS: Artifact[] = [
  { group: 'org.junit.platform', name: 'junit-platform-console-standalone', version: '1.13.4' },
  { group: 'org.assertj', name: 'assertj-core', version: '3.27.7' },
];

const CHECKSUMS: Record<string, string> = {
  'junit-platform-console-standalone-1.13.4.jar': '3fdfc37e29744a9a67dd5365e81467e26fbde0b7aa204e6f8bbe79eeaa7ae892',
  'assertj-core-3.27.7.jar': 'c4a445426c3c2861666863b842cc4ec7bbb1c4226fefd370b6d2fe83d6c4ff0f',
  'byte-buddy-1.18.3.jar': 'd78396e3c5bce3f2865c9186647481e5589d34cacc632484715b686108d17c66',
};

/** Packages that tests without a build file often import. */
const WELL_KNOWN =
  /^(de\.tum\.in\.test|org\.(testng|mockito|json|hamcrest|apache\.commons|springframework|slf4j)|com\.(google|fasterxml)|net\.jqwik|io\.reactivex|lombok)\b/;

const GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath';

// Maven's local repository is not safe for two of them at once.
const inTurn = pLimit(1);

export interface Libraries {
  build: JavaBuild | undefined;
  /** What the exercise may compile against. */
  compile: string[];
  /** The same, with what launches its tests. */
  run: string[];
  /** Ares 1. */
  usesAres: boolean;
  ares2: Ares2 | undefined;
  /** Why Ares 2 could not be fetched for tests that do not use it. They then get the usual JUnit. */
  unfetched: string | undefined;
  /** Of what the build file declares: a range may come to other jars on another day. */
  versions: ToolVersions;
}

export function defaultJars(): Promise<string[]> {
  return resolveJars({ dependencies: DEFAULTS }, (jars) => {
    const wrong = jars.find((jar) => digestHex(digestBytes(readFileSync(jar))) !== CHECKSUMS[basename(jar)]);
    if (wrong)
      throw new MachineFault(
        `${wrong} does not have the checksum that exgen pins. Delete it, and check your Maven mirror.`,
      );
  });
}

/** AssertJ brings Byte Buddy, which has a copy of ASM for rewriting class files. */
export async function asmJar(): Promise<string> {
  return (await defaultJars()).find((jar) => basename(jar).includes('byte-buddy')) as string;
}

export async function resolveLibraries({ tests, solution }: Testable): Promise<Libraries> {
  const ofTests = readJavaBuild(tests);
  const build = ofTests ?? readJavaBuild(solution);
  const hasAres2 = build?.dependencies.some(isAres2) ?? false;
  const isGuarded = hasAres2 && asksForAres2(tests);
  let unfetched: string | undefined;
  const declared = await resolveJars(build ?? { dependencies: [] }).catch((error) => {
    if (!build || !hasAres2 || isGuarded || !(error instanceof ExgenError) || error instanceof MachineFault)
      throw error;
    unfetched = error.message;
    return resolveJars({ ...build, dependencies: build.dependencies.filter((each) => !isAres2(each)) });
  });
  const ares2 = build && isGuarded ? await openAres2(build, tests, declared, resolveJars) : undefined;
  const compile = ofTests && !unfetched ? declared : [...declared, ...(await defaultJars())];
  const launching = await launchers(declared, usesVintage(tests));
  const usesAres = build?.dependencies.some(({ group, name }) => group === ARES.group && name === ARES.name) ?? false;
  const jars = declared.map((jar) => basename(jar, '.jar').replace(/^\d+-/, ''));
  const versions = build
    ? fetchedPackages('Maven', build.dependencies.map(formatArtifact), jars, writePom('dependencies', build))
    : {};
  return {
    build,
    compile,
    run: [...new Set([...declared, ...launching, ...compile])],
    usesAres,
    ares2,
    unfetched,
    versions,
  };
}

/** The build tools add a launcher and engines of the declared JUnit's version by themselves, and so must exgen. */
async function launchers(jars: string[], usesJunit4: boolean): Promise<string[]> {
  const jarVersion = (name: string): string | undefined =>
    jars.map((jar) => new RegExp(`^\\d+-${name}-(\\d.*)\\.jar$`).exec(basename(jar))?.[1]).find(Boolean);
  const [platform, jupiter] = [jarVersion('junit-platform-commons'), jarVersion('junit-jupiter-api')];
  if (!platform || !jupiter) return defaultJars();
  const needed = [
    { group: 'org.junit.platform', name: 'junit-platform-launcher', version: platform },
    { group: 'org.junit.jupiter', name: 'junit-jupiter-engine', version: jupiter },
    ...(usesJunit4 ? [{ group: 'org.junit.vintage', name: 'junit-vintage-engine', version: jupiter }] : []),
  ];
  return resolveJars({ dependencies: needed.filter(({ name }) => !jarVersion(name)) });
}

/** With a build file, a package that it does not declare is the exercise's own fault. */
export function absentPackage(message: string, build: JavaBuild | undefined, jdk: number): string | undefined {
  if (build?.release && build.release > jdk)
    return `The exercise does not build, and ${build.file} asks for Java ${build.release}. This JDK is ${jdk}; set JAVA_HOME to a newer one.`;
  const name = /package ([\w.]+) does not exist/.exec(message)?.[1];
  if (build || !name || !WELL_KNOWN.test(name)) return undefined;
  return `The exercise needs the Java package ${name}, which is not available. Declare it in a pom.xml or build.gradle in tests/, and exgen will fetch it.`;
}

/**
 * The jars of these dependencies, in class-path order, from the user's cache. Maven fetches them, with the user's own
 * mirrors, from a pom that contains nothing but coordinates. `check` sees them before they are kept.
 */
export async function resolveJars(declarations: Coordinates, check?: (jars: string[]) => void): Promise<string[]> {
  if (declarations.dependencies.length === 0) return [];
  const pom = writePom('dependencies', declarations);
  const what = listSome(declarations.dependencies.map(formatArtifact));
  const fill = async (draft: string): Promise<void> => {
    const jars = await inTurn(() => withScratchFolder((scratch) => runMaven(pom, scratch, what)));
    check?.(jars);
    // Copies, so that the sandbox never sees the user's Maven folder, which has passwords.
    for (const [index, jar] of jars.entries())
      copyFileSync(jar, join(draft, `${String(index).padStart(3, '0')}-${basename(jar)}`));
  };
  const folder = await cached('maven', pom, fill, what);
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
