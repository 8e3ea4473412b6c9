import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { toAnnotations } from './github.ts';

test('an annotation has nothing of a student, no diff, and no line of a file that is not there', () => {
  const path = scratch({ '.git/HEAD': '', 'a.py': '' });
  const witness = { input: 'fee(60)', expected: '2', got: 'Ann Lee' };
  const findings = [
    { message: 'One prints "Ann Lee".', category: 'programs', witness },
    { message: 'It survives.', file: 'a.py', line: 2, end_line: 3, diff: '-secret' },
    { message: 'It is odd.', file: 'exercise.json', line: 4 },
  ];
  const checks = [
    { id: 'complete', status: 'pass', message: 'Fine.' },
    { id: 'kills-mutants', status: 'warn', message: 'Weak.', findings },
  ];
  const programs = { total: 1, passing: 1, groups: [{ witness, programs: ['ann.py'], is_disputed: false }] };
  expect(toAnnotations({ path, checks, programs }).map((line) => line.replace(`${path}: kills-mutants: `, ''))).toEqual(
    [
      '::warning title=exgen kills-mutants::Weak.%0ASome programs that pass every test differ from the solution on fee(60).',
      '::warning file=a.py,line=2,endLine=3,title=exgen kills-mutants::Weak.%0AIt survives.',
      '::warning title=exgen kills-mutants::Weak.%0Aexercise.json:4: It is odd.',
    ],
  );
});
