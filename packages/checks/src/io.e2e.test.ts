import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { FAILS, judge } from './fixtures/judge.ts';

describe('io', () => {
  const settings = (more) => ({ 'exercise.json': JSON.stringify({ title: 'Doubling', language: 'python', ...more }) });
  const IO = {
    'statement.md': 'Print twice the input.',
    ...settings(),
    'solution/main.py': 'print(2 * int(input()))',
    'tests/1.in': '2\r\n',
    'tests/1.ans': '4',
  };
  const solution = (code) => ({ 'solution/main.py': code });
  const checker = (code) => ({
    ...settings({ compare: { checker: 'check.py' } }),
    'tests/check.py': `import sys\n${code}`,
  });
  const known = (expected, code) => ({
    ...settings({ limits: { seconds: 0.5 }, programs: [{ path: 'p/x.js', language: 'js', expect: expected }] }),
    'p/x.js': code,
  });
  const [SOUND, UNSOUND] = ['accepted, skip starter-fails', `${FAILS}, skip starter-fails`];
  test.for([
    ['no starter is needed', {}, SOUND],
    ['a starter that raises', { 'starter/main.py': 'raise NotImplementedError' }, 'accepted'],
    ['right output, then exit code 1', solution('print(4); exit(1)'), UNSOUND],
    [
      'real descriptors',
      solution('import os\nn = int(os.read(0, os.fstat(0).st_size))\nout = open(1, "w")\nout.write(str(2 * n))'),
      SOUND,
    ],
    [
      'output from a thread and an exit handler',
      solution(
        'import atexit, threading, time\nif __name__ == "__main__":\n    atexit.register(print, end="")\n    threading.Timer(0.05, print, [4]).start()',
      ),
      SOUND,
    ],
    [
      'no answer is within reach',
      solution('import glob\nprint(len(glob.glob("../**/*.ans", recursive=True)) + 4)'),
      SOUND,
    ],
    ['an input without an answer', { 'tests/2.in': '3' }, UNSOUND],
    [
      'a checker that accepts',
      {
        ...checker('sys.exit(42 if int(input()) == -int(open(sys.argv[2]).read()) else 43)'),
        ...solution('print(-4)'),
      },
      SOUND,
    ],
    ['an answer without an input', { 'tests/2.ans': '3' }, 'accepted, warn solution-passes, skip starter-fails'],
    ['a checker that rejects', checker('sys.exit(43)'), UNSOUND],
    ['a checker that just ends', checker(''), UNSOUND],
    ['a wrong program that the tests reject', known('wrong_answer', 'console.log(5)'), SOUND],
    ['a slow one', known('time_limit_exceeded', 'for (;;);'), SOUND],
    ['one that fails in another way', known('wrong_answer', 'throw 1'), `${SOUND}, warn known-programs`],
    [
      'a wrong program that passes',
      known('wrong_answer', 'console.log(4)'),
      'rejected, skip starter-fails, fail known-programs',
    ],
    [
      'a right program that fails',
      known('accepted', 'console.log(5)'),
      'rejected, skip starter-fails, fail known-programs',
    ],
  ])('%s', async ([, files, summary], context) => {
    await needs(context, 'python3');
    expect((await judge({ ...IO, ...files })).summary).toBe(summary);
  });
});
