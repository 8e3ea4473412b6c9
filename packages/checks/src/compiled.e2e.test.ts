import { SUITE_RUNS } from '@exgen/languages';
import { scratch } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test } from 'vitest';
import { checkPaths } from './paths.ts';

const STATEMENT = '# Fee\n\nWrite `fee(days)`. The first 7 days are free, and each later one costs 2.\n';

/** The checks by id, and how many different programs were built. */
async function check(files, options = {}) {
  const programs = new Set();
  const count = ({ variant }) => programs.add(Bun.hash(Buffer.concat([...variant.files.values()])));
  SUITE_RUNS.subscribe(count);
  onTestFinished(() => SUITE_RUNS.unsubscribe(count));
  const [{ verdict, checks, metrics }] = await checkPaths(
    [scratch(files)],
    { isolation: 'sandbox', ...options },
    () => {},
  );
  return { verdict, metrics, programs: programs.size, ...Object.fromEntries(checks.map((each) => [each.id, each])) };
}

function bundle(language, path, solution, starter, tests, statement = STATEMENT) {
  return {
    'exercise.json': JSON.stringify({ title: 'Fee', language }),
    'statement.md': statement,
    [`solution/${path}`]: solution,
    [`starter/${path}`]: starter,
    ...Object.fromEntries(Object.entries(tests).map(([name, text]) => [`tests/${name}`, text])),
  };
}

const survivors = ({ findings }) => findings.map(({ message }) => message.replace(/, every test.*/, ''));

test('loose files whose program is only a header are run', async (context) => {
  await needs(context, 'sandbox', 'c++', 'gtest/gtest.h');
  const files = {
    'README.md': '# Fence\nWrite `int posts(int panels)`: one more than panels.\n',
    'starter/fence.hpp': 'inline int posts(int p){return 0;}\n',
    'solution/fence.hpp': 'inline int posts(int p){return p+1;}\n',
    'tests/fence_test.cpp': '#include <gtest/gtest.h>\n#include "fence.hpp"\nTEST(F,a){EXPECT_EQ(posts(1),2);}\n',
  };
  expect(await check(files, { only: ['solution-passes', 'starter-fails'] })).toMatchObject({
    verdict: 'accepted',
    'starter-fails': { message: 'The starter fails 1 of 1 test.' },
  });
});

test('C++ gets every check, and its mutants are one program', async (context) => {
  await needs(context, 'sandbox', 'c++', 'doctest/doctest.h');
  const program = (body) => `#pragma once\nnamespace shop {\ninline int fee(int days) {\n${body}\n}\n}\n`;
  const tests = `#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include "fee.h"
TEST_CASE("free") { CHECK(shop::fee(3) == 0); }
TEST_CASE("late") { CHECK(shop::fee(10) == 6); }
TEST_CASE("later" * doctest::skip()) { CHECK(false); }
`;
  const solution = program('  if (days <= 7) return 0;\n  const int late = days - 7;\n  return late * 2;');
  const statement = `${STATEMENT}\n\`fee(8)\` returns \`2\`, and \`fee(9)\` returns \`5\`.\n`;
  const result = await check(
    bundle('cpp', 'fee.h', solution, program('  return 0;'), { 'fee_test.cpp': tests }, statement),
  );
  expect(result).toMatchObject({
    metrics: { tests: 2, tests_skipped: 1 },
    'starter-fails': { status: 'pass' },
    deterministic: { status: 'pass' },
    'accepts-rewrites': { status: 'pass' },
    consistent: { status: 'pass' },
    'examples-hold': { message: 'The solution disagrees with 1 of 2 examples.' },
  });
  expect(survivors(result['kills-mutants']).sort()).toEqual([
    'With `8` for `7` on line 4',
    'With `<` for `<=` on line 4',
  ]);
  // The solution, the starter, the mutants, the rewrite, the examples, and the wrong example again.
  expect(result.programs).toBe(6);
});

test('in Go, a mutant that does not compile is not counted, and a program brings no tests', async (context) => {
  await needs(context, 'sandbox', 'go');
  const solution =
    'package fee\n\nfunc Fee(days int) int {\n\tif days <= 7 {\n\t\treturn 0\n\t}\n\tvar rates [2]int\n\trates[1] = 2\n\treturn (days - 7) * rates[1]\n}\n';
  const tests = `package fee
import "testing"
func TestFee(t *testing.T) {
	for name, c := range map[string][2]int{"free": {3, 0}, "late": {10, 6}} {
		t.Run(name, func(t *testing.T) { if Fee(c[0]) != c[1] { t.Error("wrong") } })
	}
}
`;
  const files = {
    ...bundle('go', 'fee.go', solution, solution, { 'fee_test.go': tests }),
    'solution/own_test.go': 'no Go',
    'starter/fee.go': 'package fee\n',
  };
  const result = await check(files, { only: ['solution-passes', 'kills-mutants'] });
  expect(result.metrics.tests).toBe(2);
  expect(result.metrics.mutants_did_not_build).toBeGreaterThan(0);
  expect(survivors(result['kills-mutants'])).toContain('With `<` for `<=` on line 4');
  expect(result.programs).toBe(3);
});

test('in Rust, one untested guard only warns, and an untested function fails', async (context) => {
  await needs(context, 'sandbox', 'rustc');
  const solution = `pub fn fee(days: u32) -> u32 {
    if days > 9 * 400 + 9 * 300 + 50 { panic!("too long"); }
    if days < 7 { return 0; }
    let late = days - 7;
    late * 2
}
`;
  const run = (more, stub) => {
    const tests = {
      'tests/fee.rs':
        'use fee::fee;\n#[test] fn free() { assert_eq!(fee(3), 0); }\n#[test] fn late() { assert_eq!(fee(10), 6); }\n',
    };
    const starter = `pub fn fee(days: u32) -> u32 { todo!() }\n${stub}`;
    return check(bundle('rust', 'src/lib.rs', solution + more, starter, tests), { only: ['kills-mutants'] });
  };
  const guarded = await run('', '');
  expect([guarded['kills-mutants'].status, guarded.metrics.mutation_score < 0.7]).toEqual(['warn', true]);
  const untested = await run(
    'pub fn is_late(days: u32) -> bool { days > 7 }',
    'pub fn is_late(days: u32) -> bool { todo!() }',
  );
  expect(untested['kills-mutants'].message).toContain('No test notices if a student leaves out is_late.');
});
