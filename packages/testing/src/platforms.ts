// Small exercises in the formats of grading platforms. The tests of each leave out the age of 18.

export const FARE = 'def fare(age):\n    if age < 18:\n        return 4\n    return 8\n';
const TASK = 'Write `fare(age)`. A ticket costs 4 for those under 18, and 8 for all others.';

type Cell = [source: string, grading?: object, type?: string];

export function notebook(cells: Cell[], language = 'python'): string {
  const toCell = ([source, nbgrader, type = 'code']: Cell): object => ({
    cell_type: type,
    metadata: nbgrader ? { nbgrader } : {},
    source: source.split(/(?<=\n)/),
  });
  return `${JSON.stringify({ cells: cells.map(toCell), metadata: { kernelspec: { language } }, nbformat: 4 }, null, 1)}\n`;
}

export function testCell(id: string, source: string, points = 1): Cell {
  return [source, { grade: true, solution: false, grade_id: id, points }];
}

export const FARE_CELLS: Cell[] = [
  [TASK, undefined, 'markdown'],
  ['%matplotlib inline\nCHILD = 4'],
  [
    'def fare(age):\n    ### BEGIN SOLUTION\n    if age < 18:\n        return CHILD\n    return 8\n    ### END SOLUTION',
    { solution: true, grade_id: 'fare' },
  ],
  testCell('defined', 'assert callable(fare)', 0.5),
  testCell('fares', 'assert fare(5) == 4\n### BEGIN HIDDEN TESTS\nassert fare(40) == 8\n### END HIDDEN TESTS', 2),
];

type Case = [code: string, expected: string, stdin?: string];

export function question(name: string, fields: Record<string, string>, cases: Case[]): string {
  const text = (content: string): string => `<text><![CDATA[${content}]]></text>`;
  const { questiontext = TASK, ...others } = { coderunnertype: 'python3', ...fields } as Record<string, string>;
  return [
    `<question type="coderunner">\n<name>${text(name)}</name>\n<questiontext format="html">${text(questiontext)}</questiontext>`,
    ...Object.entries(others).map(([field, value]) => `<${field}><![CDATA[${value}]]></${field}>`),
    '<testcases>',
    ...cases.map(
      ([code, expected, stdin = '']) =>
        `<testcase useasexample="0" mark="2.0">\n<testcode>${text(code)}</testcode>\n<stdin>${text(stdin)}</stdin>\n<expected>${text(expected)}</expected>\n</testcase>`,
    ),
    '</testcases>\n</question>',
  ].join('\n');
}

export function quiz(...questions: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n${questions.join('\n')}\n</quiz>\n`;
}

export const AUTOGRADER = {
  'README.md': `${TASK}\n\n## Staff\n\nZip run_autograder with the tests.\n`,
  run_autograder:
    '#!/usr/bin/env bash\ncp /autograder/submission/fares.py /autograder/source/\ncd /autograder/source\npython3 run_tests.py\n',
  'setup.sh': 'apt-get install -y python3\npip3 install gradescope-utils\n',
  'run_tests.py': `import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open('/autograder/results/results.json', 'w') as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.discover('tests'))
`,
  'tests/test_fares.py': `import unittest
from gradescope_utils.autograder_utils.decorators import weight
from fares import fare


class Fares(unittest.TestCase):
    @weight(1.5)
    def test_child(self):
        """A child"""
        self.assertEqual(fare(5), 4)

    @weight(3)
    def test_adult(self):
        self.assertEqual(fare(40), 8)
`,
  'solution/fares.py': FARE,
  'fares.py': 'def fare(age):\n    return 4  # TODO\n',
};

export const PRAIRIE = {
  'info.json':
    '{"title": "Fares", "gradingMethod": "External", "externalGradingOptions": {"image": "prairielearn/grader-python"}}',
  'question.html': `<pl-question-panel>
<markdown>
  ${TASK}
</markdown>
<pl-external-grader-variables params-name="names_from_user">
  <pl-variable name="fare" type="function">The price</pl-variable>
</pl-external-grader-variables>
<pl-file-editor file-name="user_code.py">
def fare(age):
    return 4
</pl-file-editor>
</pl-question-panel>
<pl-answer-panel><pl-code source-file-name="tests/ans.py"></pl-code></pl-answer-panel>
`,
  'server.py': 'import random\n\ndef generate(data):\n    data["params"]["adult"] = random.randint(30, 60)\n',
  'tests/setup_code.py': '',
  'tests/ans.py': `${FARE}\n\ndef child_age():\n    return 2 + 3\n`,
  'tests/test.py': `from code_feedback import Feedback
from pl_helpers import name, points
from pl_unit_test import PLTestCase


class Test(PLTestCase):
    @points(4)
    @name("Fares")
    def test_fares(self):
        ages = [self.ref.child_age(), self.data["params"]["adult"]]
        right = [Feedback.check_scalar("fare", self.ref.fare(age), Feedback.call_user(self.st.fare, age)) for age in ages]
        Feedback.set_score(sum(right) / 2)
`,
};
