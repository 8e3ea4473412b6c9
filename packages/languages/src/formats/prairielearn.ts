import { textOf } from '@exgen/files';
import type { Framework } from '../core/suite/framework.ts';
import { onPythonServer } from './python-server.ts';

/** How `question_server.py` begins a failure that is not the question's fault. */
const CANNOT_RUN = /^exgen cannot run [\s\S]*/;

/** A question for PrairieLearn's Python grader. The setting `reference` has ans.py, which no mutant changes. */
export const prairielearn: Framework = {
  names: ['prairielearn'],
  keepsOrder: true,
  sample: {
    solution: { 'user_code.py': 'one = 1\n' },
    tests: {
      'test.py':
        'from pl_unit_test import PLTestCase\nclass Test(PLTestCase):\n  def test_one(self): self.points = self.st.one\n',
    },
  },
  isTestFile: (path) => path === 'test.py',
  async prepare(exercise) {
    const { solution, settings } = exercise;
    const [file = ''] = solution.keys();
    const prepared = await onPythonServer('question_server.py', exercise, ({ name, files }) => ({
      reference: { file, text: settings.reference ?? textOf(solution, file) },
      program: files.has(file) ? file : files.keys().find((path) => path.endsWith('.py')),
      is_reference: name === 'solution',
      is_whole: name === 'solution' || name === 'starter',
      variables: settings.variables ?? {},
    }));
    return {
      ...prepared,
      links: { '/grade/run': 'work', '/grade/serverFilesCourse': 'work/serverFilesCourse' },
      absentPackage: (message) => CANNOT_RUN.exec(message)?.[0] ?? prepared.absentPackage?.(message),
    };
  },
};
