import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { findMutations, rewrite } from '../index.ts';
import { requirements } from './modules.ts';
import { readVerbose } from './report.ts';

test('subtests stand for their test, and a printed pass undoes no failure', () => {
  const output = `=== RUN   TestA
=== RUN   TestA/one
=== RUN   TestA/two
    a_test.go:9: got 1,
        want 2
--- FAIL: TestA (0.00s)
    --- PASS: TestA/one (0.00s)
    --- FAIL: TestA/two (0.00s)
=== RUN   TestB
--- PASS: TestA/two (0.00s)
--- PASS: TestInvented (0.00s)
no newline--- SKIP: TestB (0.00s)
=== RUN   TestC
`;
  expect(readVerbose(output, 'p')).toEqual([
    { id: 'TestA/one', status: 'passed' },
    { id: 'TestA/two', status: 'failed', file: 'p/a_test.go', line: 9, message: 'got 1,\nwant 2' },
    { id: 'TestB', status: 'skipped' },
    { id: 'TestC', status: 'unreported' },
  ]);
});

test('of go.mod, only the names and versions of modules that must be fetched are taken', () => {
  const text =
    'module m\r\ngo 1.22\r\nrequire a.org/x v1.2.3\r\nrequire (\r\n\tb.org/y/v2 v2.0.0 // indirect\r\n\tc.org/own v0.0.0\r\n\t-flag v1.0.0\r\n)\r\nreplace c.org/own => ./own\r\n';
  expect(requirements(tree({ 'go.mod': text }))).toEqual(['a.org/x v1.2.3', 'b.org/y/v2 v2.0.0']);
  expect(requirements(tree({ 'go.mod': text, 'vendor/modules.txt': '' }))).toEqual([]);
});

test('a capacity, the wording of an error and the value beside it are not mutated', async () => {
  const text =
    'package p\nfunc f(n int) (int, error) {\n\ts := make([]int, n, 8)\n\tif bad(s) {\n\t\treturn 0, errors.New("bad")\n\t}\n\tn++\n\treturn n, nil\n}\n';
  const { mutants } = await findMutations('p.go', text);
  expect(mutants.map((each) => each.text)).toEqual(['!(bad(s))', '0, nil', '--', '', '(n) + 1, nil']);
});

test('a rewrite keeps directives, and the keys of a struct', async () => {
  const text =
    '//go:build x\npackage p\nfunc f() T {\n\tname, age := g() // why\n\treturn T{name: name, years: age}\n}\n';
  expect((await rewrite('p.go', text, 'locals', () => true)).renamed).toEqual(['age']);
  expect((await rewrite('p.go', text, 'comments', () => true)).text).toMatch(/^\/\/go:build x\n(?!.*why)/s);
});

test('a function is gutted by its zero values, unless it only makes an empty object', async () => {
  const text = 'package p\nfunc New() Set { return Set{} }\nfunc Of(n int) (Set, error) { return g(n) }\n';
  const { guts } = await findMutations('p.go', text);
  expect([...guts.values()].map((edits) => edits.map((edit) => edit.text))).toEqual([[], ['return *new(Set), nil; ']]);
});
