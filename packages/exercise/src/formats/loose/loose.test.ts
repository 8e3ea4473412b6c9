import { join } from 'node:path';
import { EXERCISE, scratch, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { importFrom } from '../../fixtures/import-from.ts';
import { findExercises } from '../../index.ts';

const python = { 'README.md': '# Sums', 'solution.py': 'def add(a, b): pass', 'starter.py': '' };
test.for([
  [
    'the name that the tests import',
    { ...python, 'test_x.py': 'import os, pytest\nfrom math import pi\nfrom calc import (\n  add,\n)' },
    'solution/calc.py starter/calc.py tests/test_x.py',
  ],
  [
    "the solution's own name",
    { ...python, 'tests/test_x.py': 'import solution as s\ns.add' },
    'solution/solution.py starter/solution.py tests/tests/test_x.py',
  ],
  [
    "the starter's name",
    { ...python, 'tests.py': 'from starter import *' },
    'solution/starter.py starter/starter.py tests/test_tests.py',
  ],
  [
    'a starter under that name, beside a helper',
    {
      'task.md': '',
      'calc_solution.py': 'import aid\ndef add(): pass',
      'calc.py': '',
      'aid.py': '',
      'test_x.py': 'from calc import add',
    },
    'solution/aid.py solution/calc.py starter/aid.py starter/calc.py tests/test_x.py',
  ],
  [
    'JavaScript',
    { 'README.md': '', 'solution.js': '', 'starter.js': '', 'test/a.test.js': "require('../src/sum')" },
    'solution/src/sum.js starter/src/sum.js tests/test/a.test.js',
  ],
  [
    'Java',
    {
      'README.md': '',
      'Solution.java': 'public final class Sum {}',
      'Starter.java': 'public class Sum {}',
      'SumTest.java': '',
    },
    'solution/Sum.java starter/Sum.java tests/SumTest.java',
  ],
  [
    'a package that the tests name',
    {
      'README.md': '',
      'src/a.py': '',
      'src/b.py': '',
      'starter/a.py': '',
      'starter/b.py': '',
      'test_a.py': 'from src.a import f',
    },
    'solution/src/a.py solution/src/b.py starter/src/a.py starter/src/b.py tests/test_a.py',
  ],
  [
    'a stub that defines what the solution does',
    {
      'README.md': '',
      'solution.c': 'int add(int a)\n{}',
      'calc.c': 'int add(int a) {}',
      'calc.h': '',
      Makefile: 't: calc.c test_a.c unity.c',
      'test_a.c': '',
    },
    'solution/calc.c solution/calc.h starter/calc.c starter/calc.h tests/Makefile tests/test_a.c',
  ],
  [
    'a class called Student, and data called answer',
    {
      ...python,
      'student.py': 'class Student: pass',
      'answer_key.csv': '',
      'env/pyvenv.cfg': '',
      'env/x.py': '',
      'test_x.py': '',
    },
    'solution/answer_key.csv solution/solution.py solution/student.py starter/answer_key.csv starter/solution.py starter/student.py tests/test_x.py',
  ],
  [
    'a Maven project beside a solution',
    {
      'README.md': '',
      'pom.xml': '',
      'src/main/java/A.java': 'class A {}',
      'src/test/java/ATest.java': '',
      'solution/A.java': 'class A {}',
    },
    'solution/src/main/java/A.java starter/src/main/java/A.java tests/pom.xml tests/src/test/java/ATest.java',
  ],
  [
    'folders',
    { 'README.md': '', 'solution/a.py': '', 'solution/b.py': '', 'template/a.py': '', 'tests/test_a.py': '' },
    'solution/a.py solution/b.py starter/a.py tests/tests/test_a.py',
  ],
])('%s', async ([, files, expected]) => {
  const { paths, format } = await importFrom(scratch(files));
  expect([format, paths.replace('exercise.json ', '').replace('statement.md ', '')]).toEqual(['loose files', expected]);
});

test('in a folder of exercises, one whose files are not plain is still found', async () => {
  const folder = scratch({
    ...within('a', EXERCISE),
    ...within('b', { 'README.md': '', 'one.py': '', 'two.py': '', 'test_x.py': '' }),
    'notes/README.md': '',
  });
  const found = await findExercises(folder);
  expect(found.map(({ name }) => name)).toEqual(['a', 'b']);
  await expect(found[1].read()).rejects.toThrow('--solution');
});

test('a Java class takes the name that the tests use', async () => {
  const files = {
    'README.md': '',
    'CalcSolution.java': 'public class CalcSolution { CalcSolution() {} }',
    'Calc.java': 'public class Calc {}',
    'CalcTest.java': 'new Calc();',
  };
  const { text } = await importFrom(scratch(files));
  expect(['solution/Calc.java', 'starter/Calc.java'].map(text)).toEqual([
    'public class Calc { Calc() {} }',
    'public class Calc {}',
  ]);
});

test('guesses are noted, and can be overruled', async () => {
  const folder = scratch({
    'notes.txt': 'Task',
    'one.py': 'def f(): pass',
    'two.py': '',
    'test_f.py': 'from m import f',
  });
  await expect(importFrom(folder)).rejects.toThrow(
    'Any of one.py, two.py may be the solution. Name it with --solution.',
  );
  const { imported } = await importFrom(folder, {
    solution: 'one.py',
    starter: join(folder, 'two.py'),
    statement: 'notes.txt',
  });
  expect(imported.notes).toEqual([
    'statement: notes.txt',
    'starter: two.py, run as m.py',
    'solution: one.py, run as m.py',
    'tests: test_f.py (guessed)',
  ]);
});
