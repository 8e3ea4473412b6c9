import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { FAILS, judge, WARNS } from './fixtures/judge.ts';

describe('Java', () => {
  const JAVA = {
    'statement.md': 'Write `Twice.of(n)`.',
    'exercise.json': '{ "title": "Doubling", "language": "java" }',
    'starter/src/a/b/Twice.java': 'package a.b; class Twice { static int of(int n) { return 0; } }',
    'solution/src/a/b/Twice.java': 'package a.b; class Twice { static int of(int n) { return 2 * n; } }',
  };
  const java = (members, imports = '') => ({
    'tests/deep/er/Checks.java': `package a.b; import org.junit.jupiter.api.*; import static org.assertj.core.api.Assertions.*; ${imports}
      class Checks { @Test void two() { assertThat(Twice.of(2)).isEqualTo(4); } ${members} }`,
  });
  const BAD = 'void bad() { assertThat(Twice.of(1)).isEqualTo(3); }';
  test.for([
    [
      'JUnit 4',
      {
        'tests/T.java':
          'package a.b; public class T { @org.junit.Test public void t() { org.junit.Assert.assertEquals(4, Twice.of(2)); } }',
      },
      'accepted',
    ],
    [
      'the state of the JDK does not pass from the solution to the starter',
      {
        ...java(
          '@Test void quiet() { Twice.of(1); assertThat(java.util.logging.Logger.getGlobal().getLevel()).isNotNull(); }',
        ),
        'starter/src/a/b/Twice.java': JAVA['solution/src/a/b/Twice.java'],
        'solution/src/a/b/Twice.java':
          'package a.b; import java.util.logging.*; class Twice { static int of(int n) { Logger.getGlobal().setLevel(Level.OFF); return 2 * n; } }',
      },
      'accepted',
    ],
    ["a test's own timeout", java('@Test @Timeout(1) void slow() throws Exception { Thread.sleep(9000); }'), FAILS],
    ['a disabled test', java(`@Disabled @Test ${BAD}`), WARNS],
    ['a private test, which JUnit passes over', java(`@Test private ${BAD}`), FAILS],
    ['an inner class without @Nested', java(`class Inner { @Test ${BAD} }`), FAILS],
    ['a failing @BeforeAll', java('@BeforeAll static void up() { throw new IllegalStateException(); }'), FAILS],
    ['a failing @AfterAll', java('@AfterAll static void down() { throw new IllegalStateException(); }'), FAILS],
    [
      'settings cannot switch tests off',
      {
        ...java(`@Test ${BAD}`),
        'tests/deep/er/junit-platform.properties': 'junit.platform.execution.dryRun.enabled=true',
      },
      FAILS,
    ],
    [
      'a resource, and a thousand threads',
      {
        ...java(`@Test void r() throws Exception { assertThat(getClass().getResource("/data.txt")).isNotNull();
        var gate = new java.util.concurrent.CountDownLatch(1);
        for (int i = 0; i < 1000; i++) new Thread(() -> { try { gate.await(); } catch (Exception e) {} }).start();
        gate.countDown(); }`),
        'tests/src/test/resources/data.txt': 'x',
      },
      'accepted',
    ],
    [
      'a library that is not declared',
      java('', 'import org.mockito.*;'),
      'error, skip solution-passes, skip starter-fails',
    ],
  ])('%s', async ([, files, summary], context) => {
    await needs(context, 'junit');
    expect((await judge({ ...JAVA, ...files })).summary).toBe(summary);
  });

  test('nested, parameterised and dynamic tests each count', async (context) => {
    await needs(context, 'junit');
    const members = `@Nested class Inner { @Test void in() {} }
      @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2, 3}) void each(int n) {}
      @TestFactory java.util.List<DynamicTest> made() { return java.util.List.of(DynamicTest.dynamicTest("a", () -> {}), DynamicTest.dynamicTest("a", () -> {})); }`;
    expect(await judge({ ...JAVA, ...java(members) })).toMatchObject({ summary: 'accepted', metrics: { tests: 7 } });
  });
});
