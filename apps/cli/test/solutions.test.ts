import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeStudy } from '@exgen/testing/cli';
import { read, readAll, renewSums, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const ROWS = `{"id": "next", "user_query": "Add one.", "solutions": "[\\"def f(n): return n + 1  # human\\"]", "ground_truth_for_eval": {"fn_name": "f", "inputs": [[9007199254740993], [777000]], "outputs": [9007199254740994, 777001]}}
{"task_id": "H/1", "prompt": "def g():\\n", "entry_point": "g", "canonical_solution": "    return 555001  # human\\n", "test": "def check(c):\\n    assert c() == 555001"}
`;
const RIGHT = 'def f(n):\n    return n + 1\n';
const SAMPLES = [
  { task_id: 'next', completion: `Hm.</think>\n\`\`\`py\n${RIGHT}\`\`\`` },
  { task_id: 'next', completion: 'def f(n):\n    return n + 1 if n > 1e9 else {}[n]' },
  { task_id: 'next', assistant_response: RIGHT, finish_reason: 'length' },
  { task_id: 'H/1', completion: '    return 5\n' },
  { task_id: 'H/1', completion: '' },
];

test('samples are scored, reported, released and shown, and no hidden test gets out', async (context) => {
  await needs(context, 'sandbox', 'python3');
  const replay = (from) => ({ adapter: 'replay', parameters: { from } });
  const study = makeStudy(
    { model: replay('samples.jsonl'), humans: replay('rows.jsonl'), spy: 'echo "$request" >> seen.log; say abstained' },
    {
      task: 'solution',
      illustrative: true,
      dataset: 'rows.jsonl',
      repetitions: 3,
      evaluators: undefined,
      isolation: 'sandbox',
    },
  );
  write(study.folder, { 'rows.jsonl': ROWS, 'samples.jsonl': SAMPLES.map((row) => JSON.stringify(row)).join('\n') });
  await study.exgen('run benchmark.yaml');
  expect((await study.exgen('evaluate tests s')).code).toBe(0);
  expect(await study.outcomes()).toMatchObject({
    'next.model.1': 'success',
    'next.model.2': 'rejected tests-pass',
    'next.model.3': 'rejected truncated',
    'H/1.model.1': 'rejected tests-pass',
    'H/1.model.2': 'rejected no-code',
    'H/1.model.3': expect.stringMatching(/^failed/),
    'next.humans.1': 'success',
    'H/1.humans.1': 'success',
  });
  // Scores 1 and 0.5 over six planned attempts. One of three is right for one case of two.
  expect((await study.exgen('report s')).stdout).toMatch(
    /Mean score +pass@1 +pass@2 +pass@3\n.*\nmodel +25.0% +16.7% +33.3% +50.0%/,
  );
  expect((await study.exgen('show s next.model.2')).stdout).toContain('KeyError: 777000');

  await study.exgen('release create s --out release');
  mkdirSync(join(study.folder, 'site'));
  expect((await study.exgen('site build release --out site')).code).toBe(0);
  const [release, site] = ['release', 'site'].map((name) => readAll(join(study.folder, name)));
  expect(read(study.folder, 'seen.log')).not.toMatch(/777000|555001|human\\|740993/);
  const published = Object.entries({ ...release, ...site }).filter(([, text]) => !text.includes('# human'));
  expect(published.filter(([, text]) => /\b(777000|777001|555001|9007199254740993)\b/.test(text))).toEqual([]);
  const rows = release['evaluations.jsonl']
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map((row) => row.extracted_code)).toContainEqual({ file: 'main.py', text: RIGHT });
  expect(rows.find(({ score }) => score === 0.5).test_results[1]).toEqual({
    test: 2,
    status: 'crash',
    time_ms: expect.any(Number),
    error: 'It raised KeyError.',
  });
  expect(site['index.html']).toMatch(/Illustrative: these results.*pass@2.*25\.0%/s);
  expect(site['attempts/next.model.1.html']).toMatch(/extracted from the reply.*Reasoning.*Hm\.&lt;\/think/s);
  expect(site['attempts/next.model.2.html']).toMatch(
    /fails a hidden test.*Test 2: It raised KeyError.*withholds the tests/s,
  );
  expect(site['attempts/H~2F1.model.3.html']).toContain('exgen show s H/1.model.3');

  await study.exgen('release create s --out whole --include-tests');
  await study.exgen('site build whole --out site');
  expect(read(study.folder, 'site/attempts/next.model.2.html')).toMatch(
    /Input<.*f\(777000\).*Expected<.*777001.*Got<.*KeyError: 777000.*id="code"/s,
  );

  write(study.folder, {
    'release/summary.json': release['summary.json'].replace('"mean_score": 0.25', '"mean_score": 0.3'),
  });
  renewSums(join(study.folder, 'release'));
  expect(await study.exgen('release verify release')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('mean_score'),
  });

  await study.exgen('release create s --out bare --withhold-candidates --include-tests');
  expect(read(study.folder, 'bare/evaluations.jsonl')).not.toMatch(/n \+ 1|"detail"|"output"/);
});

test('a row with invalid tests and a broken samples file are refused before a run starts', async () => {
  const systems = { model: { adapter: 'replay', parameters: { from: 'samples.jsonl' } } };
  const study = makeStudy(systems, { task: 'solution', dataset: 'rows.jsonl', evaluators: undefined });
  write(study.folder, {
    'rows.jsonl': `${ROWS}{"user_query": "q", "ground_truth": "42"}`,
    'samples.jsonl': '\n{"task_id": "next", "completion": 1}',
  });
  const { code, stderr } = await study.exgen('run benchmark.yaml');
  expect(code).toBe(2);
  expect(stderr).toMatch(/samples.jsonl:2: A sample needs.*rows.jsonl:3: This case has no tests/s);
});
