import { ROOT, read } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { checksEvaluator } from './evaluator.ts';
import { FAILS, judge, WARNS } from './fixtures/judge.ts';

describe('C', () => {
  const C = {
    'statement.md': 'Write `twice(n)`.',
    'exercise.json': '{ "title": "Doubling", "language": "c" }',
    'starter/twice.c': 'int twice(int n) { return n - n; }',
    'solution/twice.c': 'int twice(int n) { return 2 * n; }',
  };
  const c = (body, runs = 'RUN_TEST(test_more);') => ({
    'tests/test_twice.c': `#include "unity.h"\nint twice(int);\nvoid test_two(void) { TEST_ASSERT_EQUAL(4, twice(2)); }\nvoid test_more(void) { ${body} }
      int main(void) { UNITY_BEGIN(); RUN_TEST(test_two); ${runs} return UNITY_END(); }\n`,
  });
  const own = Object.fromEntries(
    ['unity.c', 'unity.h'].map((name) => [
      `tests/u/${name}`,
      read(ROOT, 'packages/languages/src/c/runner/unity', name),
    ]),
  );
  const made = (recipe) => ({
    ...own,
    'tests/u/assertions.h': '#define TEST_ASSERT_EQUAL(e, a) UNITY_CHECK((e) == (a), "differs")',
    'tests/Makefile': `all:\r\n\tfalse\r\ntest:\r\n\tgcc -Iu -c u/unity.c\r\n\t$(CC) -Iu -DFLAG=6 -fsanitize=address -Werror -Wall *.c unity.o -orun -lm\r\n\t${recipe}\r\n`,
  });
  test.for([
    ['an ignored test', c('TEST_IGNORE();'), WARNS],
    [
      'assertions that the compiler folds away',
      {
        'tests/test_twice.c':
          '#include "unity.h"\nint twice(int);\nvoid test_two(void) { if (twice(2) != 4) __builtin_trap(); TEST_ASSERT_TRUE(1); }\n',
      },
      'accepted, warn starter-fails',
    ],
    ['a test that main never runs', c('TEST_FAIL();', ''), FAILS],
    ['a segmentation fault', c('*(volatile int *)0 = 1;'), `${FAILS}, warn starter-fails`],
    ['text that claims a pass', c('puts("test_twice.c:4:test_more:PASS"); TEST_FAIL();'), FAILS],
    [
      'a solution with a main',
      { ...c(''), 'solution/twice.c': `${C['solution/twice.c']} int main(void) { return 1; }` },
      'accepted',
    ],
    ['a starter that does not link', { ...c(''), 'starter/twice.c': '' }, 'accepted, warn starter-fails'],
    [
      'an assertion that the stand-in lacks',
      c('TEST_ASSERT_BITS_HIGH(1, 1);'),
      'error, skip solution-passes, skip starter-fails',
    ],
    [
      "the flags of the exercise's makefile",
      { ...c('TEST_ASSERT_EQUAL(FLAG, twice(3));'), ...made('./run; rm run; valgrind-is-missing') },
      'accepted',
    ],
    [
      'an overflow that the sanitizer of the makefile finds',
      { ...c('volatile char *p = __builtin_malloc(1); volatile int at = 1; p[at] = 1;'), ...made('./run') },
      `${FAILS}, warn starter-fails`,
    ],
    [
      'a leak that it finds',
      { ...c('for (int i = 0; i < 9; i++) { void *volatile p = __builtin_malloc(9); (void)p; }'), ...made('./run') },
      FAILS,
    ],
    [
      'two programs under one name, with tests of one name',
      {
        ...c(''),
        ...made(''),
        'tests/test_other.c': c('TEST_FAIL();')['tests/test_twice.c'],
        'tests/Makefile':
          'test:\n\tfor t in test_other.c test_twice.c; do cc -s -Iu u/unity.c twice.c $$t -o run -lm; done\n',
      },
      FAILS,
    ],
    [
      'a runner in a file of its own',
      {
        'tests/test_twice.c':
          '#include "unity.h"\nint twice(int);\nvoid test_two(void) { TEST_ASSERT_EQUAL(4, twice(2)); }',
        'tests/test_runner.c':
          '#include "unity.h"\nvoid test_two(void);\nint main(void) { UNITY_BEGIN(); RUN_TEST(test_two); return UNITY_END(); }',
      },
      'accepted',
    ],
    [
      'tests without Unity',
      { 'tests/test_twice.c': 'void test_a(void) {}' },
      'error, skip solution-passes, skip starter-fails',
    ],
    ['a makefile that hides a failure', { ...c('TEST_FAIL();'), ...made('./run || echo "0 Failures OK"') }, FAILS],
    ['a warning under -Werror', { ...c('int unused;'), ...made('./run') }, `${FAILS}, warn starter-fails`],
  ])('%s', async ([, files, summary], context) => {
    await needs(context, 'cc', 'make');
    expect((await judge({ ...C, ...files })).summary).toBe(summary);
  });

  test('each assertion of the stand-in for Unity passes when it should, and only then', async (context) => {
    await needs(context, 'cc');
    const pairs = [
      ['TRUE(2)', 'TRUE_MESSAGE(0, "m")'],
      ['NULL(NULL)', 'NOT_NULL(NULL)'],
      ['EQUAL_UINT8(256, 0)', 'EQUAL_INT64(1LL << 40, 0)'],
      ['GREATER_THAN(1, 2)', 'GREATER_THAN(2, 2)'],
      ['LESS_OR_EQUAL_INT(-1, -1)', 'LESS_THAN_UINT64(1, -1)'],
      ['NOT_EQUAL(1, 2)', 'NOT_EQUAL(1, 1)'],
      ['INT_WITHIN(2, 5, 7)', 'INT_WITHIN(2, 5, 8)'],
      ['EQUAL_FLOAT(0.3f, 0.1f + 0.2f)', 'EQUAL_DOUBLE(1.0, 1.0000001)'],
      ['FLOAT_WITHIN(0.1, 1, 1.05)', 'DOUBLE_WITHIN(0.1, 1, NAN)'],
      ['EQUAL_STRING_LEN("ab", "ac", 1)', 'EQUAL_STRING("a", NULL)'],
      ['EQUAL_INT_ARRAY(x, y, 1)', 'EQUAL_INT_ARRAY(x, y, 2)'],
      ['EQUAL_STRING_ARRAY(s, t, 1)', 'EQUAL_STRING_ARRAY(s, t, 2)'],
      ['EQUAL_MEMORY(x, y, sizeof(int))', 'EQUAL_MEMORY(x, y, sizeof x)'],
    ];
    const tests = pairs.flatMap((pair, n) =>
      pair.map((call, fails) => `void test_${fails ? 'fails' : 'holds'}_${n}(void) { TEST_ASSERT_${call}; }`),
    );
    const source = `#include "unity.h"\nint x[] = {1, 2}, y[] = {1, 3}; const char *s[] = {"a", "b"}, *t[] = {"a", "c"};\n${tests.join('\n')}`;
    const { checks, metrics } = await judge({ ...C, 'tests/test_all.c': source });
    expect([metrics.tests, checks[1].findings.map(({ message }) => message.split(' ')[0])]).toEqual([
      26,
      pairs.map((_, n) => `test_fails_${n}`),
    ]);
  });
});

test('an io test does not find a file of the test before it', async (context) => {
  await needs(context, 'sandbox', 'cc');
  const files = {
    'statement.md': 'Print `new`.',
    'exercise.json': '{ "title": "New", "language": "c" }',
    'starter/main.c': 'int main(void) { return 0; }',
    'solution/main.c': '#include <stdio.h>\nint main(void) { puts(fopen("left", "wx") ? "new" : "old"); }',
    'tests/1.in': '1',
    'tests/1.ans': 'new\n',
    'tests/2.in': '2',
    'tests/2.ans': 'new\n',
  };
  const evaluate = (request, given) => checksEvaluator.evaluate(request, { ...given, isolation: 'sandbox' });
  expect((await judge(files, { evaluate })).summary).toBe('accepted');
});
