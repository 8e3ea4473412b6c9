import { delimiter } from 'node:path';
import type { Tree } from '@exgen/files';
import { classPathRoots, defaultJars, findJdk, isOwnTest, type Libraries } from '@exgen/languages';

/** What is recommended for a JVM that lives for seconds. */
export const QUICK_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** Ares asks for this folder. */
export function classesFolder({ build }: Libraries): string {
  return build?.tool === 'maven' ? 'target/test-classes' : 'build/classes/java/test';
}

export function sourcesOf(work: Tree, tests: Tree): string[] {
  return [...work.keys()].filter((path) => path.endsWith('.java') && (tests.has(path) || !isOwnTest(path)));
}

/** One javac for the program and its tests, which are in `cwd`. False if they do not compile. */
export async function javac(cwd: string, work: Tree, tests: Tree, libraries: Libraries): Promise<boolean> {
  const flags = [...QUICK_JVM.map((flag) => `-J${flag}`), '-g', '-parameters', '-proc:none', '-encoding', 'UTF-8'];
  const paths = ['-cp', libraries.compile.join(delimiter), '-d', classesFolder(libraries)];
  return succeeds([(await findJdk()).javac, ...flags, ...paths, ...sourcesOf(work, tests)], cwd);
}

/** JUnit's console launcher, on what `javac` has built. */
export async function launchTests(cwd: string, work: Tree, libraries: Libraries): Promise<boolean> {
  const [launcher = ''] = await defaultJars();
  const classPath = [launcher, ...libraries.run, classesFolder(libraries), ...classPathRoots(work)].join(delimiter);
  const flags = [...QUICK_JVM, '-ea', ...(libraries.usesAres ? ['-Djava.security.manager=allow'] : [])];
  const scan = ['--scan-class-path', classesFolder(libraries), '--include-classname=.*'];
  const options = ['execute', ...scan, '--fail-if-no-tests', '--details=none'];
  const main = 'org.junit.platform.console.ConsoleLauncher';
  return succeeds([(await findJdk()).java, ...flags, '-cp', classPath, main, ...options], cwd);
}

export function mvnTest(cwd: string, ...flags: string[]): Promise<boolean> {
  return succeeds(['mvn', '--batch-mode', '--quiet', ...flags, 'test'], cwd, { MAVEN_OPTS: QUICK_JVM.join(' ') });
}

async function succeeds(command: string[], cwd: string, env = {}): Promise<boolean> {
  const child = Bun.spawn(command, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'ignore'] });
  return (await child.exited) === 0;
}
