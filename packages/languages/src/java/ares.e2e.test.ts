import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { scratch, tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cacheFolder, cachePath } from '../core/machine/cache.ts';
import { openSuite } from '../index.ts';
import { readJavaBuild } from './build-files/declarations.ts';
import { writePom } from './build-files/pom.ts';
import { findJdk } from './jdk.ts';
import { defaultJars } from './libraries.ts';

// It stands in for Ares: it has static state, finds classes through its own loader, and leaves a security manager behind.
const GUARD = `package de.tum.in.test.api; public class Guard extends SecurityManager {
  public static int runs; private boolean isPartlyDisabled;
  public static int one() throws Exception { System.setSecurityManager(new Guard()); return Class.forName("p.One").getField("ONE").getInt(null); }
  public void checkPermission(java.security.Permission wish) {
    if (wish.getName().equals("setSecurityManager") && !isPartlyDisabled || wish.getName().startsWith("exitVM.7")) throw new SecurityException("no");
} }`;

// Each test asks for what Ares asks of the JVM that it runs in. A failure names that JVM.
const testWith = (
  value,
) => `package p; import java.nio.file.*; import org.junit.jupiter.api.*; import de.tum.in.test.api.Guard;
class T { @Test void t() throws Exception {
  Assertions.assertEquals(1, ${value}, "JVM " + ProcessHandle.current().pid());
  Assertions.assertEquals(1, ++Guard.runs);
  Assertions.assertNotNull(Guard.class.getResource("/p/test.json"));
  Assertions.assertTrue(Files.exists(Path.of("build.gradle")) && Files.exists(Path.of("build/classes/java/test/p/T.class")));
  for (var frame : new Throwable().getStackTrace()) Assertions.assertTrue(frame.getClassName().matches("(p|java|jdk|org.junit)[.].*"));
} }`;

const testsWith = (value) =>
  tree({
    'build.gradle': "dependencies { testImplementation 'de.tum.in.ase:artemis-java-test-sandbox:0.0' }",
    'test/p/T.java': testWith(value),
    'test/p/test.json': '[]',
  });

/** A cache in which the stand-in is Ares. */
async function installGuard() {
  const [jars, real, cache, guard] = [dirname((await defaultJars())[0]), cacheFolder(), scratch(), scratch()];
  for (const kind of ['java-runner', 'java-classes', 'javac-archive']) symlinkSync(join(real, kind), join(cache, kind));
  vi.stubEnv('EXGEN_CACHE', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const declared = cachePath('maven', writePom('dependencies', readJavaBuild(testsWith('1'))));
  for (const folder of [join(cache, 'maven', basename(jars)), declared]) cpSync(jars, folder, { recursive: true });
  const { javac } = await findJdk();
  writeFileSync(join(guard, 'Guard.java'), GUARD);
  Bun.spawnSync([javac, '-d', guard, join(guard, 'Guard.java')]);
  Bun.spawnSync([
    join(javac, '../jar'),
    'cf',
    join(declared, '9-artemis-java-test-sandbox-0.0.jar'),
    '-C',
    guard,
    'de',
  ]);
}

async function open(value) {
  const tests = testsWith(value);
  const program = (body) =>
    tree({
      'src/p/One.java': `package p; public class One { public static int ONE = one(); static int one() { ${body} } }`,
    });
  const suite = await openSuite(
    { settings: { title: 't', language: 'java', mount: 'assignment' }, solution: program('return 1;'), tests },
    { isolation: 'sandbox', memoryBytes: 2 ** 29 },
  );
  onTestFinished(() => suite[Symbol.asyncDispose]());
  return (body, seed = 0) => suite.run({ name: 'solution', files: program(body), timeLimitMs: 60_000, seed });
}

const jvmOf = ({ tests }) => /^JVM \d+/.exec(tests[0].message)[0];

test('variants share a JVM, each with an Ares of its own, unless one is stopped or the solution needs its own', async (context) => {
  await needs(context, 'junit', 'sandbox');
  await installGuard();
  const run = await open('Guard.one()');
  expect(await run('return 1;')).toMatchObject({ status: 'passed' });
  const wrong = await run('return 2;');
  expect(wrong).toMatchObject({ status: 'failed', tests: [{ file: 'tests/test/p/T.java', line: 3 }] });
  expect(await run('return 3 - 2;')).toMatchObject({ status: 'passed' });
  expect(jvmOf(await run('return 3;'))).toBe(jvmOf(wrong));
  // The loop is long enough for the iterator to be compiled.
  const loop =
    'for (int i = 0; i < 99999; i++) { n = 0; for (int x : java.util.Set.of(1, 2, 3, 4, 5)) n = 10 * n + x; }';
  const order = async (seed) =>
    /was: <(\d+)/.exec((await run(`int n = 0; ${loop} return n;`, seed)).tests[0].message)[1];
  const first = await order(0);
  expect((await run('System.exit(7); return 1;')).tests[0].message).toContain('SecurityException');
  expect(jvmOf(await run('return 3;'))).not.toBe(jvmOf(wrong));
  expect(await order(0)).toBe(first);
  expect(await order(1)).not.toBe(await order(2));

  const alone = await open('ClassLoader.getSystemClassLoader().loadClass("p.One").getField("ONE").get(null)');
  expect(await alone('return 1;')).toMatchObject({ status: 'passed' });
  expect((await alone('return 2;')).tests[0].message).toContain('but was: <2>');
});

test('without the jar of Ares 2, only tests that do not use it can run', async (context) => {
  await needs(context, 'junit', 'sandbox');
  const solution = tree({ 'src/One.java': 'class One { static int value = 1; }' });
  const run = async (annotation) => {
    const tests = tree({
      'build.gradle': "dependencies { testImplementation 'de.tum.cit.ase:ares:0.0' }",
      'test/T.java': `class T { @${annotation} void t() { assert One.value == 1; } }`,
    });
    const exercise = { settings: { title: 't', language: 'java', mount: 'assignment' }, solution, tests };
    await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 29 });
    return await suite.run({ name: 'solution', files: solution, timeLimitMs: 60_000 });
  };
  expect(await run('org.junit.jupiter.api.Test')).toMatchObject({ status: 'passed' });
  await expect(run('de.tum.cit.ase.ares.api.jupiter.PublicTest')).rejects.toThrow('de.tum.cit.ase:ares:0.0');
});
