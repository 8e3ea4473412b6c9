import { textOf } from '@exgen/files';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readOneExercise } from '../../find.ts';

const EXPORT = { 'x-exercise/m': '', 'x-solution/m': '', 'x-tests/t': '' };

async function layout(details, files = EXPORT) {
  const json = JSON.stringify({ programmingLanguage: 'PYTHON', ...details });
  const { bundle } = await readOneExercise(scratch({ 'Exercise-Details-x.json': json, ...files }));
  const paths = [...bundle.keys()].filter((path) => path.includes('/')).sort();
  return `${JSON.parse(textOf(bundle, 'exercise.json')).mount}: ${paths.join(' ')}`;
}

test.for([
  ['PYTHON', { assignmentCheckoutPath: '', testCheckoutPath: null }, 'assignment: solution/m starter/m tests/t'],
  [
    'PYTHON',
    { assignmentCheckoutPath: 'student/', testCheckoutPath: 'grading' },
    'student: solution/m starter/m tests/grading/t',
  ],
  [
    'PYTHON',
    { checkoutSolutionRepository: true, solutionCheckoutPath: 'ref' },
    'assignment: solution/m starter/m tests/ref/m tests/t',
  ],
  [
    'JAVA',
    { assignmentCheckoutPath: 'grading/code', testCheckoutPath: 'grading' },
    'code: solution/m starter/m tests/t',
  ],
])('the checkout paths in %s of %j', async ([programmingLanguage, buildConfig, expected]) => {
  expect(await layout({ programmingLanguage, buildConfig })).toBe(expected);
});

test('an auxiliary repository goes to its directory, in the tests or in the program', async () => {
  const auxiliaryRepositories = [
    { name: 'hidden-tests', checkoutDirectory: 'hidden' },
    { name: 'Given', checkoutDirectory: 'assignment/lib' },
    { name: 'slides', checkoutDirectory: '' },
  ];
  const expected = 'assignment: solution/lib/g solution/m starter/lib/g starter/m tests/hidden/h tests/t';
  expect(await layout({ auxiliaryRepositories }, { ...EXPORT, 'x-hidden-tests/h': '', 'x-given/g': '' })).toBe(
    expected,
  );
  const inCourse = { 'template/m': '', 'solution/m': '', 'tests/t': '', 'hidden-tests/h': '', 'Given/g': '' };
  expect(await layout({ auxiliaryRepositories }, inCourse)).toBe(expected);
});

test.for([
  [
    { auxiliaryRepositories: [{ name: 'helpers', checkoutDirectory: 'h' }] },
    'needs the auxiliary repository "helpers"',
  ],
  [{ buildConfig: { assignmentCheckoutPath: 'a/../../b' } }, 'leads outside'],
])('%j is refused', async ([details, message]) => {
  await expect(layout(details)).rejects.toThrow(message);
});
