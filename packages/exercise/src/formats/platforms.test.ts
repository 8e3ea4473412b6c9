import { join } from 'node:path';
import { textOf } from '@exgen/files';
import { scratch, within } from '@exgen/testing/files';
import { AUTOGRADER, FARE, FARE_CELLS, notebook, PRAIRIE, question, quiz, testCell } from '@exgen/testing/platforms';
import { describe, expect, test } from 'vitest';
import { findExercises, readOneExercise } from '../find.ts';

async function open(files, path = '.') {
  const imported = await readOneExercise(join(scratch(files), path));
  const text = (file) => textOf(imported.bundle, file);
  return { imported, text, paths: [...imported.bundle.keys()].sort(), settings: JSON.parse(text('exercise.json')) };
}

const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

describe('Gradescope', () => {
  test('the parts are found by their names, and no program stays among the tests', async () => {
    const { imported, text, paths } = await open({ ...AUTOGRADER, 'autograder.zip': 'x' });
    expect(paths.filter((path) => path.endsWith('.py'))).toEqual([
      'solution/fares.py',
      'starter/fares.py',
      'tests/run_tests.py',
      'tests/tests/test_fares.py',
    ]);
    expect(imported.originOf('starter/fares.py')).toBe('fares.py');
    expect(text('statement.md')).not.toContain('Staff');
    expect(text('tests/requirements-platform.txt')).toBe('gradescope-utils');
  });

  test('a script may use variables and other scripts, and the parts may lie beside the autograder', async () => {
    const files = {
      ...within('hw/autograder', without(AUTOGRADER, 'README.md', 'solution/fares.py', 'fares.py')),
      'hw/autograder/run_autograder': 'IN=/autograder/submission\r\ncd /autograder/source\r\nbash copy.sh\r\n',
      'hw/autograder/copy.sh': 'if [ -f "$IN/fares.py" ]; then cp -f "$IN/fares.py" app/ 2> /dev/null; fi\n',
      'hw/fares_solution.py': FARE,
    };
    const { imported, settings, text } = await open(files, 'hw/autograder');
    expect([imported.originOf('solution/fares.py'), settings.mount]).toEqual(['../fares_solution.py', 'app']);
    expect([...imported.lacks].sort()).toEqual(['starter', 'statement']);
    expect(text('tests/run_autograder')).not.toContain('\r');
  });

  test('a solution that the tests compare with stays among them', async () => {
    const { paths } = await open({ ...AUTOGRADER, 'tests/test_same.py': 'from solution import fares\n' });
    expect(paths).toContain('tests/solution/fares.py');
  });

  test('only a name that says no more is a part, and a part beside the autograder is no stray', async () => {
    const files = {
      ...within('hw/autograder', { ...without(AUTOGRADER, 'solution/fares.py'), 'answer_parser.py': FARE }),
      'hw/sample-solution/fares.py': FARE,
      ...within('other', { 'README.md': 'Fares', 'solution.py': FARE, 'test_fares.py': 'from solution import fare' }),
    };
    const found = await findExercises(scratch(files));
    expect(found.map(({ name }) => name)).toEqual(['autograder', 'other']);
    expect((await found[0].read()).originOf('solution/fares.py')).toBe('../sample-solution/fares.py');
  });

  test('students may hand in a file that is called solution.py', async () => {
    const files = {
      run_autograder: 'cp submission/solution.py source',
      'solution.py': '# TODO',
      'solution/solution.py': FARE,
    };
    const { text } = await open(files);
    expect([text('solution/solution.py'), text('starter/solution.py')]).toEqual([FARE, '# TODO']);
  });

  test('the user may name the solution', async () => {
    const folder = scratch({ ...AUTOGRADER, 'mine/v2.py': FARE });
    expect((await readOneExercise(folder, { solution: 'mine' })).originOf('solution/fares.py')).toBe('mine/v2.py');
  });

  test('JUnit tests have their points, and only those of the suite count', async () => {
    const tests = (name) =>
      `package t;\nclass ${name} {\n@Test\n@GradedTest(name = "a (b)", max_score = 2.5)\npublic void one() {}\n@GradedTest\n@Test public void two() {} }`;
    const { settings, imported } = await open({
      run_autograder: 'cp /autograder/submission/*.java /autograder/source/src/\n',
      'src/t/Listed.java': tests('Listed'),
      'src/t/Old.java': tests('Old'),
      'src/t/All.java': '@Suite.SuiteClasses({ Listed.class, })\nclass All {}',
      'solution/Fare.java': 'class Fare {}',
    });
    expect(settings).toMatchObject({ framework: 'junit', mount: 'src' });
    expect(imported.bundle.has('tests/src/t/All.java')).toBe(false);
    expect(settings.test_points).toEqual({ 't.Listed::one': 2.5, 't.Listed::two': 1 });
    expect(imported.registerTests(['src/t/New.java']).files[0].text).toContain('{ Listed.class, New.class, }');
  });

  test.for([
    [{ 'solution/fares.py': undefined }, 'It has no solution'],
    [{ run_autograder: 'service postgresql start\n' }, 'start a service, as with "service postgresql start"'],
    [{ run_autograder: 'cd /autograder/source && git pull\n' }, 'use the network'],
    [{ run_autograder: 'cp /autograder/submission/a.rkt .\n' }, 'language of the submitted a.rkt'],
  ])('%j is refused', async ([changes, reason]) => {
    const files = Object.entries({ ...AUTOGRADER, ...changes }).filter(([, text]) => text);
    await expect(open(Object.fromEntries(files))).rejects.toThrow(reason);
  });
});

describe('nbgrader', () => {
  test('the starter is what a student gets, and an answer that is marked by hand is not theirs to be tested', async () => {
    const byHand = ['def plot(): return 1', { grade: true, solution: true, points: 3 }];
    const { text, settings } = await open({ 'a.ipynb': notebook([...FARE_CELLS, byHand]) });
    expect(text('starter/notebook.py')).toBe(
      '__cell__ = 2\n\nCHILD = 4\n__cell__ = 3\ndef fare(age):\n    # YOUR CODE HERE\n    raise NotImplementedError()\n# assert callable(fare)\n# assert fare(5) == 4\n__cell__ = 6\ndef plot(): return 1\n',
    );
    expect(settings.test_points).toEqual({ defined: 0.5, fares: 2 });
  });

  test("a course's own delimiters are read, and its students' copies are not searched", async () => {
    const own = notebook(FARE_CELLS).replaceAll('BEGIN SOLUTION', 'ANFANG');
    const files = {
      'nbgrader_config.py': 'c.ClearSolutions.begin_solution_delimeter = "ANFANG"\n',
      'source/ps1/a.ipynb': own,
      'source/ps1/data/rates.csv': '1',
      'submitted/ann/ps1/a.ipynb': own,
    };
    expect((await open(files)).text('starter/notebook.py')).toContain('def fare(age):\n    # YOUR CODE HERE');
  });

  test('only what starts a statement is a command of IPython', async () => {
    const code =
      'x = (7\n%len("ab"))\ns = """\n!run\nwhy?\n"""\nif x:  # why?\n    !ls\n%time y = 1\nlen?\n!pip install -q "tabulate>=0.9"\n';
    const { text } = await open({ 'a.ipynb': notebook([[code], ...FARE_CELLS, ['!zip out.zip a.ipynb']]) });
    expect(text('solution/notebook.py')).toContain(
      'x = (7\n%len("ab"))\ns = """\n!run\nwhy?\n"""\nif x:  # why?\n    pass\ny = 1\n\n\n__cell__',
    );
    expect(text('tests/requirements-platform.txt')).toBe('tabulate>=0.9');
  });

  test.for([
    ["IPython's %%bash, which is in cell 1", notebook([['%%bash\nmake'], ...FARE_CELLS])],
    ["IPython's !wget", notebook([['!wget data.csv'], ...FARE_CELLS])],
    ["IPython's %%capture", notebook([['%%capture printed\nprint(1)'], ...FARE_CELLS])],
    ['notebooks in R', notebook(FARE_CELLS, 'R')],
    ['AUTOTEST', notebook([...FARE_CELLS, testCell('auto', '### AUTOTEST fare(3)')])],
    ["a student's copy", notebook([['x = 1', { solution: true, checksum: 'ab' }], testCell('x', 'assert x')])],
    ['no cell with autograder tests', notebook(FARE_CELLS.slice(0, 3))],
    ['Cell 3 has BEGIN SOLUTION, and no END SOLUTION', notebook(FARE_CELLS).replace('END SOLUTION', '')],
    ['Two cells have the id fares', notebook([...FARE_CELLS, testCell('fares', 'pass')])],
  ])('refused: %s', async ([reason, text]) => {
    await expect(open({ 'a.ipynb': text })).rejects.toThrow(reason);
  });
});

describe('CodeRunner', () => {
  const CASES = [['print(fare(5))', '4']];

  test('each question is an exercise, and a whole program has io tests', async () => {
    const program = question('Twice', { answer: 'print(input() * 2)' }, [['', 'aa', 'a']]);
    const folder = scratch({
      'a.xml': quiz(program, '<question type="essay"></question>', program),
      'pom.xml': '<project>',
    });
    const found = await findExercises(folder);
    expect(found.map(({ name }) => name)).toEqual(['Twice', 'Twice (2)']);
    const { bundle, lacks } = await found[0].read();
    expect([
      JSON.parse(textOf(bundle, 'exercise.json')).framework,
      textOf(bundle, 'tests/cases/1.in'),
      [...lacks],
    ]).toEqual(['io', 'a\n', ['starter']]);
  });

  test('the statement keeps its code and tables, and names its lines in the file', async () => {
    const questiontext =
      '<p>Write <code>top_fare</code>.</p>\n<pre>a &lt; b<br>c</pre>\n<table><tr><th>Call</th><th>Result</th></tr>\n<tr><td>fare(5)</td><td>4</td></tr></table>';
    const { text, imported } = await open({ 'a.xml': quiz(question('A', { questiontext, answer: FARE }, CASES)) });
    expect(text('statement.md')).toContain(
      'Write `top_fare`.\n\n```\na < b\nc\n```\n\n| Call | Result |\n| --- | --- |\n| fare(5) | 4 |\n',
    );
    expect(imported.inOriginal({ file: 'statement.md', line: 10 })).toMatchObject({ file: 'a.xml', line: 8 });
  });

  test.for([
    ['the question type sql', { coderunnertype: 'sql' }],
    ['Twig template', { template: '{{ STUDENT_ANSWER }}' }],
    ['the grader RegexGrader', { grader: 'RegexGrader' }],
    ['Twig all', { twigall: '1', answer: 'n = {{ n }}' }],
    ['the prototype', { prototypetype: '2' }],
    ['no sample answer', { answer: ' ' }],
  ])('refused: %s', async ([reason, fields]) => {
    await expect(open({ 'a.xml': quiz(question('A', { answer: FARE, ...fields }, CASES)) })).rejects.toThrow(reason);
  });

  test('a file that is cut short is refused', async () => {
    await expect(open({ 'a.xml': quiz(question('A', { answer: FARE }, CASES)).slice(0, -30) })).rejects.toThrow(
      'not well-formed XML',
    );
  });
});

describe('PrairieLearn', () => {
  test('the statement has no answer panel, and the solution nothing that only the tests use', async () => {
    const { text, settings, imported } = await open(PRAIRIE);
    expect(text('statement.md')).toMatch(/^Write `fare\(age\)`.*others\.\n\n- +`fare` The price\n$/);
    expect(text('solution/user_code.py').trim()).toBe(FARE.trim());
    expect(settings).toMatchObject({ reference: PRAIRIE['tests/ans.py'], variables: { names_from_user: ['fare'] } });
    expect(imported.inOriginal({ file: 'starter/user_code.py', line: 2 })).toMatchObject({
      file: 'question.html',
      line: 10,
    });
  });

  test('questions that run no code are counted, and refused only where there is nothing else', async () => {
    const folder = scratch({ ...within('a', PRAIRIE), ...within('b', { 'info.json': '{}', 'question.html': '' }) });
    const notes = [];
    expect(await findExercises(folder, {}, (note) => notes.push(note))).toMatchObject([{ name: 'a' }]);
    expect(notes).toEqual(['Left out 1 question that PrairieLearn grades without running code: b.']);
    await expect(readOneExercise(join(folder, 'b'))).rejects.toThrow('Its grading method is Internal');
  });

  test('the code around an answer is given, and so a part of the starter', async () => {
    const { text } = await open({
      ...PRAIRIE,
      'tests/leading_code.py': 'CHILD = 4',
      'tests/trailing_code.py': 'fare(1)',
    });
    expect(text('starter/user_code.py')).toBe('CHILD = 4\ndef fare(age):\n    return 4\nfare(1)\n');
  });

  test("the course's files that a question names go with its tests", async () => {
    const info = PRAIRIE['info.json'].replace('"image"', '"serverFilesCourse": ["rates.py"], "image"');
    const files = {
      ...within('questions/fares', { ...PRAIRIE, 'info.json': info }),
      'serverFilesCourse/rates.py': 'CHILD = 4',
    };
    expect((await open(files)).text('tests/serverFilesCourse/rates.py')).toBe('CHILD = 4');
  });

  test.for([
    ['the grader prairielearn/grader-c', { 'info.json': PRAIRIE['info.json'].replace('python', 'c') }],
    ['does not define fare', { 'tests/ans.py': 'x = 1', 'tests/test.py': 'self.st.fare(1)' }],
    ['pl_execute', { 'tests/test.py': 'from pl_execute import execute_code' }],
  ])('refused: %s', async ([reason, changes]) => {
    await expect(open({ ...PRAIRIE, ...changes })).rejects.toThrow(reason);
  });
});
