import { chmodSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CHECK_IDS, ChecksParameters, checkExercise } from '@exgen/checks';
import { readHiddenTests } from '@exgen/datasets';
import { removeFolder } from '@exgen/files';
import { findJdk, findPython } from '@exgen/languages';
import { EXERCISE, ROOT, read, tree, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { scoreProgram } from './index.ts';

// This bubblewrap first runs the script `fault`. There, `cover A B` shows the file or folder A in place of B.
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'exgen-faults-')));
chmodSync(folder, 0o777);
write(folder, {
  fault: '',
  'empty/.keep': '',
  fails: '#!/bin/sh\nexit 1\n',
  babbles: '#!/bin/sh\necho garbage\n',
  bwrap: `#!/bin/bash
export PATH=/usr/bin:/bin; cd '${folder}'; all=("$@")
cover() { for at in "$\{!all[@]}"; do
  [ "$\{all[at]}" = --remount-ro ] && all=("$\{all[@]:0:at}" --ro-bind "$PWD/$1" "$2" "$\{all[@]:at}") && return; done; }
# For root, one bubblewrap may start another.
[ "$1" != --version ] && [ -z "$IS_INNER" ] && . ./fault; export IS_INNER=1
exec '${Bun.which('bwrap')}' "$\{all[@]}"\n`,
});
process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
afterAll(() => removeFolder(folder));

const setFault = (script) => writeFileSync(join(folder, 'fault'), script);
const cover = (file, path) => setFault(`cover ${file} '${realpathSync(path)}'`);
const partOfCc = (name) =>
  Bun.which(
    Bun.spawnSync(['cc', `-print-prog-name=${name}`])
      .stdout.toString()
      .trim(),
  );

beforeEach((context) => {
  setFault('');
  return needs(context, 'sandbox');
});

const check = (files, only = ['complete', 'solution-passes']) =>
  checkExercise(
    tree(files),
    undefined,
    ChecksParameters.parse({ skip: CHECK_IDS.filter((id) => !only.includes(id)) }),
    {
      isolation: 'sandbox',
    },
  );
const score = (language, program) =>
  scoreProgram(program, readHiddenTests({ language, tests: { inputs: [''], outputs: ['2'] } }), {
    reuse_sandbox: false,
  });
const error = (message) => ({ verdict: 'error', score: null, message: expect.stringMatching(message) });
const thrown = (message) => ({ kind: 'environment', message: expect.stringMatching(message) });

const exercise = (language, files, settings) => ({
  'statement.md': 'Give 2.',
  'exercise.json': JSON.stringify({ title: 'Two', language, ...settings }),
  'starter/notes.txt': '',
  ...files,
});
const io = (language, file, program, settings) =>
  exercise(language, { [`solution/${file}`]: program, 'tests/a.in': '', 'tests/a.ans': '2' }, settings);
const C = '#include <stdio.h>\nint main(void) { puts("2"); }\n';
const UNITY = exercise('c', {
  'solution/two.c': 'int two(void) { return 2; }',
  'tests/test_two.c': `#include "unity.h"\nint two(void);\nvoid test_two(void) { if (two() != 2) TEST_FAIL(); }
    int main(void) { UNITY_BEGIN(); RUN_TEST(test_two); return UNITY_END(); }`,
});

test('a sandbox that does not start is an error, even beside a check that fails', async () => {
  setFault('echo "bwrap: out of order" >&2; exit 1');
  expect(await check({ ...EXERCISE, 'statement.md': 'TODO' })).toMatchObject(error(/out of order/));
  await expect(score('javascript', 'console.log(2)')).rejects.toMatchObject(thrown(/out of order/));
});

/** Kills bubblewrap, in its first `times` starts, while the program `sleep` runs in it. */
function killSandboxes(times) {
  const log = `starts-${crypto.randomUUID()}`;
  setFault(`echo $$ >> ${log}
    sleeps() { for child in $(cat /proc/$1/task/*/children); do grep -qx sleep /proc/$child/comm || sleeps $child && return; done; false; }
    if [ $(wc -l < ${log}) -le ${times} ]; then (
      (while [ -e /proc/$$ ]; do sleeps $$ && kill -9 $$; sleep 0.02; done) < /dev/null &> /dev/null &
    ) else cover babbles "$(realpath /bin/sleep)"; fi`);
  return () => read(folder, log).trim().split('\n');
}
const SLEEPS = "Bun.spawnSync(['sleep', '600']); console.log(2);";

test('a sandbox that is killed once is started again', async () => {
  const starts = killSandboxes(1);
  expect([(await check(io('javascript', 'main.js', SLEEPS))).verdict, starts().length]).toEqual(['accepted', 2]);
});

test('a sandbox that is killed again and again is an error, and leaves no process', async () => {
  killSandboxes(9);
  expect(await check(io('javascript', 'main.js', SLEEPS))).toMatchObject(error(/killed from outside, by SIGKILL/));
  await expect(score('javascript', SLEEPS)).rejects.toMatchObject(thrown(/killed from outside/));
  const ownSandboxes = readdirSync('/proc').filter((pid) => commandOf(pid).includes(folder));
  await expect.poll(() => ownSandboxes.filter(commandOf)).toEqual([]);
});

function commandOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'latin1');
  } catch {
    return '';
  }
}

test.for(['process.ppid', 'process.pid'])('a program that kills %s has crashed', async (victim) => {
  const program = `process.kill(${victim}, 'SIGKILL'); await Bun.sleep(9000);`;
  expect((await check(io('javascript', 'main.js', program))).verdict).toBe('rejected');
  expect((await score('javascript', program)).tests).toMatchObject([{ status: 'crash' }]);
});

test.for([
  ['its compiler proper', () => cover('fails', partOfCc('cc1'))],
  ['headers', () => cover('empty', '/usr/include')],
  ['a linker', () => cover('babbles', partOfCc('ld'))],
])('cc without %s is an error', async ([, damage], context) => {
  await needs(context, 'cc');
  damage();
  for (const files of [UNITY, io('c', 'main.c', C)])
    expect(await check(files)).toMatchObject(error(/does not work here/));
  await expect(score('c', C)).rejects.toMatchObject(thrown(/cc does not work here/));
});

test("a checker's compiler counts too", async (context) => {
  await needs(context, 'cc');
  const files = {
    ...io('javascript', 'main.js', 'console.log(2);', { compare: { checker: 'checker.c' } }),
    'tests/checker.c': 'int main(void) { return 42; }',
  };
  cover('fails', partOfCc('cc1'));
  expect(await check(files)).toMatchObject(error(/cc does not work here/));
});

test('a make that does nothing is an error', async (context) => {
  await needs(context, 'cc', 'make');
  const unity = (name) => [`tests/${name}`, read(ROOT, 'packages/languages/src/c/runner/unity', name)];
  const files = {
    ...UNITY,
    ...Object.fromEntries(['unity.c', 'unity.h'].map(unity)),
    'tests/assertions.h': '',
    'tests/Makefile': 'test:\n\tcc *.c -o run -lm\n',
  };
  expect((await check(files)).verdict).toBe('accepted');
  cover('babbles', '/usr/bin/make');
  expect(await check(files)).toMatchObject(error(/unity for c does not work here/));
});

test('a Python that does not start is an error', async (context) => {
  await needs(context, 'pytest');
  cover('babbles', (await findPython()).executable);
  const files = exercise('python', { 'solution/a.py': '', 'tests/test_a.py': 'def test_a(): pass' });
  expect(await check(files)).toMatchObject(error(/python.* did not start/));
  await expect(score('python', 'print(2)')).rejects.toMatchObject(thrown(/python.* did not start/));
});

test('a JVM that does not start is an error, though the compiler runs', async (context) => {
  await needs(context, 'java');
  const { java } = await findJdk();
  const program = 'class Main { public static void main(String[] a) { System.out.println(2); } }';
  // Only the compiler's sandbox may start a JVM, and it is the second.
  setFault(`[ -e first ] && [ ! -e second ] && touch second || cover fails '${realpathSync(java)}'; touch first`);
  expect(await check(io('java', 'Main.java', program))).toMatchObject(error(/io for java does not work here/));
});
