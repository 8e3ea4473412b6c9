import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { readJavaBuild, writePom } from '@exgen/exercise';
import { scratch, tree } from '@test/files';
import { needs } from '@test/needs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cachePath } from '../cache.ts';
import { openSuite } from '../index.ts';
import { defaultJars } from './libraries.ts';

// JUnit alone stands in for Ares here. The exercise's test asks for what Ares asks of the JVM that it runs in.
const TEST = `package p; import java.nio.file.*; import org.junit.jupiter.api.*;
class T { @Test @SuppressWarnings("removal") void t() throws Exception {
  Assertions.assertEquals(1, Class.forName("p.One", true, Test.class.getClassLoader()).getField("ONE").get(null));
  Assertions.assertNotNull(Test.class.getResource("/p/test.json"));
  Assertions.assertTrue(Files.exists(Path.of("build.gradle")) && Files.exists(Path.of("build/classes/java/test/p/T.class")));
  Assertions.assertEquals("allow", System.getProperty("java.security.manager"));
  for (var frame : new Throwable().getStackTrace()) Assertions.assertTrue(frame.getClassName().matches("(p|java|jdk|org.junit)[.].*"));
} }`;

test('with Ares, each variant gets a JVM whose class path holds its classes', async (context) => {
  await needs(context, 'junit', 'sandbox');
  const tests = tree({
    'build.gradle': "dependencies { testImplementation 'de.tum.in.ase:artemis-java-test-sandbox:0.0' }",
    'test/p/T.java': TEST,
    'test/p/test.json': '[]',
  });
  const [jars, cache] = [join((await defaultJars())[0], '..'), scratch()];
  vi.stubEnv('EXGEN_CACHE', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  cpSync(jars, join(cache, 'maven', jars.split('/').at(-1)), { recursive: true });
  cpSync(jars, cachePath('maven', writePom('dependencies', readJavaBuild(tests))), { recursive: true });
  const program = (value) =>
    tree({ 'src/p/One.java': `package p; public class One { public static int ONE = ${value}; }` });
  await using suite = await openSuite(
    { settings: { title: 't', language: 'java', mount: 'assignment' }, solution: program(1), tests },
    { isolation: 'sandbox', memoryBytes: 2 ** 29 },
  );
  const run = (value) => suite.run({ name: 'solution', files: program(value), timeLimitMs: 60_000 });
  expect(await run(1)).toMatchObject({ status: 'passed' });
  expect(await run(2)).toMatchObject({ status: 'failed', tests: [{ file: 'tests/test/p/T.java', line: 3 }] });
});
