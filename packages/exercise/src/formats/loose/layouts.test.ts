import { scratch, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { describeCourse, importFrom } from '../../fixtures/import-from.ts';
import { JAVA, LAYOUTS, PLAIN, PY, README } from '../../fixtures/layouts.ts';

const twice = (names, describe) => Object.fromEntries(names.map(describe));

/** For each exercise: its statement | starter | solution | tests. `a<b` is the original's b, which runs as a. */
const EXPECTED = {
  'a starter in place, and a solution with its own copy of the tests': {
    '.': 'README.md | posts-solution.js<posts.js | solution/posts-solution.js | solution/posts-solution.spec.js',
  },
  'tests within the code': {
    '.': 'README.md | lib/fence.py | lib/fence.py<solution/fence.py | lib/testing/fence_test.py pytest.ini',
  },
  'a package, of which the solution has one file': {
    '.': 'README.md | src/yard/__init__.py src/yard/ends.py src/yard/fence.py | src/yard/__init__.py src/yard/ends.py yard/fence.py<.solution/fence.py | tests/test_fence.py',
  },
  'other words for the parts': {
    '.': 'instructions.md | handout/fence.py | key/fence.py | grading/test_check.py<grading/check.py',
  },
  'solutions and tests in trees of their own': twice(['01-fence', '02-gate'], (name) => [
    `exercises/${name}`,
    `README.md | ${name.slice(3)}.py | ../../solutions/${name}/${name.slice(3)}.py | ../../tests/test_${name.slice(3)}.py`,
  ]),
  'a solution in the folder beside it': twice(['lab1', 'lab2'], (name) => [
    name,
    `README.md | fence.py | ../${name}-solution/fence.py | ../${name}-solution/test_fence.py`,
  ]),
  'one file for each exercise': twice(['fence', 'gate'], (name) => [
    `exercises/${name}.py`,
    `../docs/${name}.md | exercises/${name}.py<${name}.py | exercises/${name}.py<../solutions/${name}.py | ../tests/test_${name}.py`,
  ]),
  'markers in one source': { '.': 'README.md | fence.py | fence.py | .github/test/test_fence.py' },
  'a shared conftest.py, helper and data': {
    'week1/fence':
      'README.md | week1/fence/fence.py<fence.py | week1/fence/fence.py<fence_sol.py | ../../data/ten.txt week1/fence/conftest.py<../../conftest.py week1/fence/helpers/__init__.py<../../helpers/__init__.py week1/fence/helpers/sizes.py<../../helpers/sizes.py week1/fence/tests/test_fence.py<tests/test_fence.py',
  },
  'tests that choose a folder by a variable': {
    '.': 'README.md | solution/fence.py<starter/fence.py | solution/fence.py | tests/test_fence.py',
  },
  'tests that fall back on the starter': { '.': 'README.md | fence.py | fence.py<solution.py | test_fence.py' },
  'a solution.py that is the starter': {
    '.': 'README.md | solution.py | solution.py<reference_solution.py | test_posts.py',
  },
  'a shared module and package.json': {
    'labs/fence':
      'README.md | labs/fence/src/fence.js<src/fence.js ../../shared/ends.js | labs/fence/src/fence.js<solution/fence.js ../../shared/ends.js | labs/fence/test/fence.test.js<test/fence.test.js ../../package.json',
  },
  'tests that load the solution by its path': {
    '.': 'README.md | solution/fence.js<starter/fence.js | solution/fence.js | __tests__/fence.js',
  },
  'a parent pom': {
    fence:
      'README.md | src/main/java/Fence.java | src/main/java/Fence.java<solution/Fence.java | pom.xml src/test/java/FenceTest.java',
  },
  'a sibling module': {
    fence:
      'README.md | ../util/src/main/java/Ends.java src/main/java/Fence.java | ../util/src/main/java/Ends.java src/main/java/Fence.java | pom.xml src/test/java/FenceTest.java',
  },
  'two whole projects': {
    '.': 'start/README.md | start/src/main/java/shop/Fence.java | complete/src/main/java/shop/Fence.java | complete/pom.xml complete/src/test/java/shop/FenceTest.java',
  },
  'a package for each exercise, in a Gradle project': twice(['ex1', 'ex2'], (name) => [
    `src/main/java/${name}`,
    `README.md | Fence.java | solution/Fence.java | ../../../test/java/${name}/FenceTest.java ../../../../build.gradle`,
  ]),
  'C with a shared header': {
    lab1: 'README.md | ../common/ends.c ../common/ends.h starter/fence.c include/fence.h | ../common/ends.c ../common/ends.h solution/fence.c include/fence.h | tests/test_fence.c',
  },
  'C with inputs and outputs as text files': {
    '.': 'problem.txt | main.c | main.c<sol.c | tests/input1.ans<tests/expected_output1.txt tests/input1.in<tests/input1.txt',
  },
};

test.for(Object.entries(LAYOUTS))('%s', async ([name, files]) => {
  expect(await describeCourse(scratch(files))).toEqual(EXPECTED[name]);
});

test('every folder that looks like an exercise is read or refused, and the refusal says what was taken', async () => {
  const course = scratch({
    'README.md': '# Course',
    ...within('a', PLAIN),
    ...within('testing', PLAIN),
    ...within('saline-solution', PLAIN),
    ...within('platform', { 'question.html': README, 'tests/test.py': PY.test() }),
    ...within('haskell', { 'README.md': README, 'Fence.hs': '', 'Solution.hs': '', 'test/Spec.hs': '' }),
    ...within('starter-only', { 'README.md': README, 'fence.py': PY.stub, 'test_fence.py': PY.test() }),
    ...within('untested', { 'README.md': README, 'fence.py': PY.stub, 'solution.py': PY.done }),
    ...within('unstated', { 'fence.py': PY.stub, 'solution.py': PY.done, 'test_fence.py': PY.test() }),
    ...within('from-nothing', { 'README.md': README, 'solution.py': PY.done, 'test_fence.py': PY.test() }),
    ...within('begun', { 'README.md': README, 'fence.py': PY.stub }),
    ...within('two', { ...PLAIN, 'solution/fence.py': '', 'solution/a/fence.py': '', 'starter/fence.py': '' }),
    'solutions/gone/fence.py': PY.done,
    'essay/README.md': 'Write an essay.',
    ...within('scripts', { 'build.py': '', 'test_build.py': '' }),
  });
  const read = expect.stringContaining('README.md | starter/fence.py | ');
  expect(await describeCourse(course)).toEqual({
    a: read,
    testing: read,
    two: read,
    'saline-solution': read,
    platform: expect.stringMatching(/^There is no solution.*question.html for the statement; tests for the tests/),
    haskell: expect.stringContaining('Solution.hs has no code in a language that exgen runs'),
    'starter-only': expect.stringMatching(/^There is no solution.*fence.py for the starter.*--solution/),
    untested: expect.stringMatching(/^There are no tests.*solution.py for the solution/),
    unstated: expect.stringMatching(/^There is no statement.*"none"/),
    'from-nothing': expect.stringMatching(/^There is no starter.*"none"/),
    begun: expect.stringMatching(/^There is no solution/),
    'solutions/gone/fence.py': expect.stringMatching(/^No exercise has fence.py/),
  });
});

test('a starter is cut from its markers, and keeps the lines of the source', async () => {
  const source =
    'def posts(panels):\n    # BEGIN SOLUTION\n    ends = 1\n    return panels + ends\n    # END SOLUTION\nX = 1\n';
  const files = { 'README.md': README, 'fence.py': source, 'test_fence.py': PY.test() };
  const { text, imported } = await importFrom(scratch(files));
  expect(text('starter/fence.py')).toBe('def posts(panels):\n    raise NotImplementedError\nX = 1\n');
  expect(imported.inOriginal({ file: 'starter/fence.py', line: 3 })).toEqual({ file: 'fence.py', line: 6 });
  await expect(importFrom(scratch({ ...files, 'fence.py': source.replace('# END', '# ') }))).rejects.toThrow(
    'fence.py:2 begins a solution that no marker ends.',
  );
});

test('a pom gets what its parents declare, and not the modules of the course', async () => {
  const { text } = await importFrom(`${scratch(LAYOUTS['a sibling module'])}/fence`);
  expect(text('tests/pom.xml').replace(/\s/g, '')).toContain(`<dependencies>${JAVA.junit}</dependencies>`);
  expect(text('tests/pom.xml')).not.toMatch(/util|<parent>/);
  expect(text('starter/src/main/java/Fence.java')).toContain('throw new UnsupportedOperationException();\n  }');
});

test("a module's class that only the starter uses is there for it", async () => {
  const files = {
    'fence/src/main/java/Fence.java': JAVA.stub.replace('UnsupportedOperationException', 'Later'),
    'fence/solution/Fence.java': JAVA.done,
  };
  expect((await importFrom(scratch({ ...LAYOUTS['a sibling module'], ...files }))).paths).toContain(
    'starter/src/main/java/Later.java',
  );
});

test.for([
  [
    'packages and classes with the names of parts',
    {
      'src/Grade.java': 'public class Grade {}',
      'src/FinalGrade.java': 'public class FinalGrade { Grade grade; }',
      'src/StudentGrade.java': 'public class StudentGrade { Grade grade; }',
      'src/model/Course.java': 'public class Course {}',
      'solution/Course.java': 'public class Course { int size; }',
      'test/CourseTest.java': 'new Course();',
    },
    /^README.md \| src\/FinalGrade.java src\/Grade.java src\/StudentGrade.java src\/model\/Course.java \| .* src\/model\/Course.java<solution\/Course.java \|/,
  ],
  [
    'a class that is named for being the solution',
    {
      'Fence.java': JAVA.stub,
      'Fence_Solution.java': JAVA.done.replace('Fence', 'Fence_Solution'),
      'FenceTest.java': JAVA.test,
    },
    /\| Fence.java \| Fence.java<Fence_Solution.java \| FenceTest.java$/,
  ],
  [
    'tests beside the solution that include a header of the starter',
    { 'public/a.c': '', 'public/a.h': '', 'private/a.c': 'int a;', 'private/test_a.c': '#include "a.h"' },
    /\| public\/a.c public\/a.h \| private\/a.c public\/a.h \| private\/test_a.c$/,
  ],
])('%s', async ([, files, expected]) => {
  expect(await describeCourse(scratch({ 'README.md': README, ...files }))).toEqual({
    '.': expect.stringMatching(expected),
  });
});

test('the files of a collection are exercises, whose tasks may be their comments', async () => {
  const files = ['a', 'b'].flatMap((name) => [
    [`exercises/${name}.py`, `${name === 'a' ? `"""${README}"""\n` : ''}${PY.stub}`],
    [`solutions/${name}.py`, PY.done],
    [`tests/${name}_tests.py`, PY.test(`from ${name} import posts`)],
  ]);
  expect(await describeCourse(scratch({ 'README.md': '# Course', ...Object.fromEntries(files) }))).toEqual({
    'exercises/a.py': ' | a.py | ../solutions/a.py | test_a_tests.py<../tests/a_tests.py',
    'exercises/b.py': expect.stringContaining('There is no statement'),
  });
  const stated = scratch({ 'README.md': 'Finish a.py and b.py.', ...Object.fromEntries(files) });
  expect(Object.keys(await describeCourse(stated))).toEqual(['.']);
});

test('conftest.py files are joined, outermost first, and keep their lines', async () => {
  const course = scratch({ 'conftest.py': 'A = 1\nB = 2\n', ...within('a', { ...PLAIN, 'conftest.py': 'A = 3\n' }) });
  const { text, imported } = await importFrom(course);
  expect(text('tests/conftest.py')).toBe('A = 1\nB = 2\nA = 3\n');
  expect([2, 3].map((line) => imported.inOriginal({ file: 'tests/conftest.py', line }))).toEqual([
    { file: '../conftest.py', line: 2 },
    { file: 'conftest.py', line: 1 },
  ]);
});

test('a README that only points to the task is read with it, and not in place of a PDF', async () => {
  const pointing = (file) => importFrom(scratch({ ...PLAIN, 'README.md': `See ${file}.`, [file]: README }));
  expect((await pointing('docs/fences.md')).text('statement.md')).toBe(`See docs/fences.md.\n\n${README}`);
  expect([...(await pointing('lab.pdf')).imported.lacks]).toEqual(['statement']);
});

test("of a course's requirements, an exercise gets those that it imports", async () => {
  const files = { ...PLAIN, 'solution/fence.py': `import yaml\nfrom sklearn import svm\n${PY.done}` };
  const course = scratch({ 'requirements.txt': 'jupyter\nPyYAML==6\nscikit-learn\n', ...within('a', files) });
  expect((await importFrom(course)).text('tests/requirements.txt')).toBe('PyYAML==6\nscikit-learn');
});

test('a solution in Go runs without the tag that keeps it out of the build', async () => {
  const { text } = await importFrom(
    scratch({
      'README.md': README,
      'fence.go': '//go:build !solution\n\npackage fence\n',
      'fence_sol.go': '//go:build solution\n\npackage fence\n',
      'fence_test.go': 'package fence\n',
    }),
  );
  expect(text('solution/fence.go')).toBe('\n\npackage fence\n');
});

test('a numbered exercise is not merged with the next, nor passed over, for want of a test file', async () => {
  const crates = ['01-gate', '02-fence'].flatMap((name) =>
    ['exercises', 'solutions'].map((part) => [`${part}/${name}/src/lib.rs`, `// ${part}`]),
  );
  const files = { 'README.md': '# Course', ...Object.fromEntries(crates), 'exercises/02-fence/tests/fence.rs': '' };
  expect(Object.keys(await describeCourse(scratch(files)))).toEqual([
    'exercises/02-fence',
    'solutions/01-gate/src/lib.rs',
  ]);
});
