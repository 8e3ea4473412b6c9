import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exgen, start } from '@exgen/testing/cli';
import { corpusFiles, KEYWORD_EVALUATOR } from '@exgen/testing/corpus';
import { EXERCISE, ROOT, read, readAll, scratch, within, write } from '@exgen/testing/files';
import { describe, expect, test } from 'vitest';

const edit = (file, replace, text) => ({ file, replace, with: text });
const broken = (id, defect, check, ...edits) => ({ id, label: 'broken', defect, check, note: `Note ${id}.`, edits });
const counts = ({ wrong, judged }) => `${wrong}/${judged}`;

test('the checks are measured beside the weak test', async () => {
  const overlays = [
    broken('triples', 'solution-fails', 'solution-passes', edit('solution/double.js', '2 *', '3 *')),
    broken('solved', 'starter-passes', 'no-leak', { file: 'starter/double.js', copy: 'solution/double.js' }),
    broken('no-task', 'incomplete', 'complete', { file: 'statement.md', content: '# Doubling\n\nTODO\n' }),
    broken('no-tests', 'incomplete', 'complete', { file: 'tests', delete: true }),
    broken('dull', 'my-own', undefined, edit('statement.md', '# Doubling', '# Dull $& more')),
  ];
  const folder = scratch({
    'c/corpus.yaml': 'id: c\nlabels: model-labelled\n',
    ...within('c/dev/double', EXERCISE),
    'c/dev/double.yaml': JSON.stringify({ label: 'sound', overlays }),
  });
  const { code, stdout } = await exgen(folder, 'calibrate c --isolation none --write w --out a/c.json');
  const { summary, evaluator, items } = JSON.parse(read(folder, 'a/c.json'));
  const { false_accepts, false_rejects, weak_test } = summary.overall;
  expect(code).toBe(0);
  // The weak test also takes the statement that states no task.
  expect([false_accepts, false_rejects, weak_test.false_accepts].map(counts)).toEqual(['1/5', '0/1', '2/5']);
  expect(items.map(({ weak_verdict }) => weak_verdict[0]).join('')).toBe('arrara');
  expect(summary.defects.find(({ id }) => id === 'incomplete').expected_check).toEqual({ caught: 2, judged: 2 });
  expect(Object.keys(evaluator.toolchains)).toEqual(['bun']);
  expect(stdout).toContain('false accept dev/double+dull (my-own)\n  Note dull.\n');
  expect(stdout).toMatch(
    /^javascript +1\/5 = 20\.0% \(3\.6% to 62\.4%\) +0\/1 = 0\.0% \(0\.0% to 79\.3%\) +2\/5 = 40\.0%/m,
  );
  expect(stdout).toContain('Isolation: none');

  expect(read(folder, 'w/dev/double+dull/statement.md')).toContain('# Dull $& more\n');
  const inspect = 'check w/dev/double+triples --case w/dev/cases.json --isolation none';
  expect(await exgen(folder, inspect)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('fail solution-passes'),
  });
});

describe('a process evaluator', () => {
  const setUp = (files = {}) => scratch({ ...within('c', corpusFiles()), ...KEYWORD_EVALUATOR, ...files });

  test('is measured by part and defect, and its errors count neither way', async () => {
    const folder = setUp();
    const { code, stdout } = await exgen(folder, 'calibrate c --config e.yaml --json');
    const { summary, mistakes, errors } = JSON.parse(stdout);
    const row = (each) => [each.id, counts(each.false_accepts), counts(each.false_rejects), each.errors];
    expect(code).toBe(3);
    expect([summary.overall, ...summary.parts, ...summary.defects].map(row)).toEqual([
      [undefined, '1/4', '1/3', 1],
      ['dev', '1/3', '1/2', 0],
      ['held-out', '0/1', '0/1', 1],
      ['incomplete', '0/1', '0/0', 0],
      ['leak', '1/3', '0/0', 1],
    ]);
    expect(summary.defects[1].expected_check).toEqual({ caught: 1, judged: 3 });
    expect(summary.overall.weak_test.false_accepts).toEqual({ wrong: 0, judged: 0, rate: null, low: null, high: null });
    // Wilson's interval for 1 of 4, as in statistics tables.
    expect(summary.overall.false_accepts).toMatchObject({
      low: expect.closeTo(0.0456, 4),
      high: expect.closeTo(0.6994, 4),
    });
    expect(mistakes.map(({ id, note, failed }) => [id, note, failed])).toEqual([
      ['dev/one+missed', 'SECRET-note', []],
      ['dev/one+harmless', null, ['keyword']],
    ]);
    expect(errors).toEqual([{ id: 'held-out/two+crashes', message: expect.stringContaining('7') }]);
  });

  test('learns nothing of names and labels, and gets no candidate that lacks a part', async () => {
    const folder = setUp();
    await exgen(folder, 'calibrate c --config e.yaml --concurrency 1');
    const requests = read(folder, 'requests.log').trim().split('\n').map(JSON.parse);
    expect(requests).toHaveLength(7);
    expect(JSON.stringify(requests.map(({ candidate_dir, ...rest }) => rest))).not.toMatch(
      /SECRET|sound|broken|leak|dev|one|two/,
    );
    for (const { candidate_dir } of requests) expect(candidate_dir).toMatch(/\/exgen-[\da-f]{10}-\w{6}\/candidate$/);
    expect(new Set(requests.map((request) => request.case.id)).size).toBe(2);
    expect(requests.map((request) => request.case.demands)).toContainEqual({ min_tests: 2 });
  });

  test('gives the same file anywhere, and one of a selection says that it is', async () => {
    const [here, there] = [setUp(), setUp()];
    const ends = await Promise.all([
      exgen(here, 'calibrate c --config e.yaml --part dev --out c.json'),
      exgen(there, 'calibrate c --config e.yaml --exercise o* --out c.json --concurrency 1'),
    ]);
    expect(ends.map(({ code }) => code)).toEqual([0, 0]);
    expect(read(here, 'c.json')).toBe(read(there, 'c.json'));
    expect(ends[0].stdout).toContain("Only 5 of the corpus's 8 items were evaluated.");
  });

  test('leaves no calibration when it is stopped', async () => {
    const folder = setUp({ 'e.sh': 'touch started; sleep 60' });
    const { child, ended } = start(folder, 'calibrate c --config e.yaml --out c.json'.split(' '));
    await expect.poll(() => existsSync(join(folder, 'started')), { timeout: 30_000 }).toBe(true);
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ code: 130, stdout: '' });
    expect(existsSync(join(folder, 'c.json'))).toBe(false);
  });

  test.for([
    ['--part dve', 'The corpus has no part "dve". Use one of: dev, held-out.'],
    ['--part dev --exercise two', 'The part dev has no exercise "two".'],
    ['--out c', 'Name a file for --out'],
    ['--write c/more', 'would become a part'],
    ['--write .', 'is not empty'],
  ])('does not start with %s', async ([flags, message]) => {
    const folder = setUp();
    const before = readAll(folder);
    expect(await exgen(folder, `calibrate c --config e.yaml ${flags}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(readAll(folder)).toEqual(before);
  });
});

test('every mistake of a corpus is reported, with its file and line, before anything runs', async () => {
  const overlay = (id, change) => `  - {id: ${id}, label: broken, defect: d, edits: [${change}]}`;
  const lines = [
    'label: broken',
    'overlays:',
    overlay('absent', '{file: statement.md, replace: thrice, with: x}'),
    overlay('twice', '{file: tests/double.test.js, replace: toBe, with: x}'),
    overlay('typo', '{file: solution/duble.js, delete: true}'),
    overlay('half', '{file: statement.md, replace: twice}'),
    overlay('outside', '{file: ../x, content: x}'),
    overlay('idle', '{file: statement.md, copy: statement.md}'),
    overlay('idle', '{file: x, content: x}'),
  ];
  const folder = scratch({ ...KEYWORD_EVALUATOR, 'c/corpus.yaml': 'id: c\nlabels: mine\n' });
  for (const name of ['a', 'b', 'unlabelled']) write(folder, within(`c/p/${name}`, EXERCISE));
  write(folder, { 'c/p/a.yaml': lines.join('\n'), 'c/p/b.yaml': 'label: sund', 'c/p/gone.yaml': 'label: sound' });
  const { code, stderr } = await exgen(folder, 'calibrate c --config e.yaml');
  expect([code, existsSync(join(folder, 'requests.log'))]).toEqual([2, false]);
  expect(stderr.trim().split('\n').slice(1)).toEqual(
    [
      'c/p/gone.yaml: There is no exercise gone/',
      'c/p/unlabelled: It has no label.',
      'c/p/a.yaml:1: p/a is broken and names no defect.',
      'c/p/a.yaml:3: Overlay absent: The text to replace does not occur in statement.md.',
      'c/p/a.yaml:4: Overlay twice: The text to replace occurs more than once',
      'c/p/a.yaml:5: Overlay typo: The bundle has no file solution/duble.js. Did you mean "solution/double.js"?',
      'c/p/a.yaml:6: Overlay half: An edit has',
      'c/p/a.yaml:7: Overlay outside: ../x is not a plain path',
      'c/p/b.yaml:1: label is "sund". Did you mean "sound"?',
      'c/p/a.yaml:8: p/a+idle has the same files and case as p/a.',
      'c/p/a.yaml:9: There are two items p/a+idle.',
    ].map((text) => expect.stringContaining(text)),
  );
});

test('the shipped calibration is of this corpus and these checks', async () => {
  const corpus = join(ROOT, 'examples/corpus');
  const shipped = JSON.parse(read(corpus, 'calibration.json'));
  const fresh = JSON.parse(
    (await exgen(scratch(), `calibrate ${corpus} --exercise track-lengths --isolation none --json`)).stdout,
  );
  expect([fresh.corpus, fresh.evaluator.digest]).toEqual([shipped.corpus, shipped.evaluator.digest]);
  expect(fresh.items).toEqual(shipped.items.filter(({ exercise }) => exercise === 'track-lengths'));
  expect(fresh.items.length).toBeGreaterThan(3);
});
