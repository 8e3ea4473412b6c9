import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { exgen, start } from '@exgen/testing/cli';
import { ROOT, read, readAll, scratch, write } from '@exgen/testing/files';
import { apiError, completion, modelServer, silence } from '@exgen/testing/model-server';
import { needs } from '@exgen/testing/needs';
import { beforeEach, expect, test } from 'vitest';

const EXAMPLE = join(ROOT, 'examples/apps-coding');
const KEY = 'fw-0123456789abcdef';
const TRUTH = JSON.stringify({ inputs: ['1\n', '2\n', '0\n', '5\n'], outputs: ['2\n', '4\n', '0\n', '10\n'] });
const DOUBLE = '```python\nprint(2 * int(input()))\n```';
// Right for 2 and 0.
const SQUARE = '```python\nprint(int(input()) ** 2)\n```';

const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const lines = (...path) =>
  read(...path)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const rowsFor = (...queries) => queries.map((id) => ({ id, user_query: id, ground_truth_for_eval: TRUTH }));
const stored = (...queries) => rowsFor(...queries).map((row) => ({ ...row, assistant_response: DOUBLE }));

/** The example's config and reward, on other rows. Its run is `r`, and writes to `out`. */
function project(rows, files = {}) {
  const folder = scratch({
    'conf/c.yaml': read(EXAMPLE, 'conf/simple_apps_eval.yaml'),
    'development/CODING_DATASET.jsonl': typeof rows === 'string' ? rows : jsonl(rows),
    ...('main.py' in files ? {} : { 'main.ts': read(EXAMPLE, 'main.ts') }),
    ...files,
  });
  const env = { FIREWORKS_API_KEY: KEY, EXGEN_CACHE: join(folder, '.cache') };
  const pace = 'generation.api_params.rate_limit_qps=null evaluation_params.limit_samples=null';
  const args = (more) => `run --config-name c --id r hydra.run.dir=out ${pace} ${more}`;
  const results = () => lines(folder, 'out/eval_results.jsonl');
  return {
    folder,
    results,
    scores: () => Object.fromEntries(results().map((row) => [row.id, row.evaluation_score ?? row.error])),
    run: (more) => exgen(folder, args(more), env),
    start: (more) => start(folder, args(more).split(' '), env),
    exgen: (command) => exgen(folder, command, env),
  };
}

beforeEach((context) => needs(context, 'sandbox', 'python3'));

test('one command asks, scores and writes both files, and the run releases', async () => {
  const server = modelServer(({ prompt }) => (prompt === 'Twice {{n}}.' ? DOUBLE : SQUARE));
  const { folder, exgen } = project([
    { id: 7, user_query: 'Twice {{n}}.', ground_truth_for_eval: TRUTH, system_prompt: 'Own.' },
    { user_query: 'Again.', ground_truth_for_eval: JSON.parse(TRUTH) },
    ...rowsFor('beyond the limit'),
  ]);
  const overrides = `generation.base_url=${server.url} system_prompt=Shared. +dataset.max_samples=2 +verbose=true`;
  const { code, stdout, stderr } = await exgen(`run --config-name c ${overrides}`);
  expect(code, stderr).toBe(0);
  expect(stderr).toContain('These keys have no effect: verbose.');
  const { body, headers } = server.requests.find(({ prompt }) => prompt === 'Again.');
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  expect(body).toMatchObject({ model: 'accounts/fireworks/models/deepseek-v3-0324', max_tokens: 4000, temperature: 0 });
  const [out] = /outputs\/apps_coding_eval\/\d{4}-\d\d-\d\d\/\d\d-\d\d-\d\d/.exec(stdout);
  expect(lines(folder, out, 'eval_results.jsonl')).toMatchObject([
    { id: 7, system_prompt: 'Own.', assistant_response: DOUBLE, ground_truth_for_eval: TRUTH, evaluation_score: 1 },
    {
      id: 'idx_1',
      user_query: 'Again.',
      evaluation_score: 0.5,
      evaluation_reason: expect.stringMatching(/^Passed 2\/4 test cases\./),
      evaluation_metrics: { pass_rate: { score: 0.5, reason: '2/4', is_score_valid: true }, fenced: { score: 1 } },
      response_source: body.model,
    },
  ]);
  const asked = [
    { role: 'system', content: 'Shared.' },
    { role: 'user', content: 'Again.' },
  ];
  expect(body.messages).toEqual(asked);
  expect(lines(folder, out, 'preview_samples.jsonl')[1]).toEqual({
    id: 'idx_1',
    messages: [...asked, { role: 'assistant', content: SQUARE }],
    ground_truth: JSON.parse(TRUTH),
  });

  const [run] = readdirSync(join(folder, '.exgen/runs'));
  expect((await exgen(`release create ${run} --out release`)).code).toBe(0);
  const published = Object.values(readAll(join(folder, 'release'))).join();
  expect([ROOT, 'of the answer has'].filter((text) => published.includes(text))).toEqual([]);
  expect(Object.values(readAll(folder)).join()).not.toContain(KEY);
});

test('a failed call has no score; a refusal and a truncated reply score 0', async () => {
  const replies = {
    down: apiError(400, 'The prompt is too long.'),
    cut: completion(DOUBLE, { finish_reason: 'length' }),
    refused: completion(null, { message: { refusal: 'No.' } }),
  };
  const server = modelServer(({ prompt }) => replies[prompt]);
  const { run, scores, results } = project(rowsFor('down', 'cut', 'refused'));
  const { stderr } = await run(`generation.base_url=${server.url}`);
  expect(scores()).toEqual({ down: expect.stringMatching(/^infrastructure_error.*too long/), cut: 0, refused: 0 });
  expect(results()[1].evaluation_reason).toContain('truncated');
  expect(stderr).toContain('No score for 1 of 3 rows');
});

test('after a kill and a pause, resume writes the files and asks for no reply twice', async () => {
  const steps = [DOUBLE, undefined, apiError(429, 'Spent.', { code: 'insufficient_quota' }), DOUBLE];
  const server = modelServer((_, index) => steps[Math.min(index, 3)] ?? silence());
  const { start, exgen, results } = project(rowsFor('a'));
  const { child, ended } = start(
    `generation.base_url=${server.url} generation.n=2 generation.temperature=1 generation.api_params.max_concurrent_requests=1 reward.function_path=null`,
  );
  await expect.poll(() => server.requests.length).toBe(2);
  await expect.poll(async () => JSON.parse((await exgen('status r --json')).stdout).outcomes.not_evaluated).toBe(1);
  child.kill('SIGKILL');
  expect((await ended).stderr).toContain('"exgen resume r"');
  expect((await exgen('resume r')).code).toBe(3);
  expect(
    results()
      .map((row) => row.evaluation_score)
      .sort(),
  ).toEqual([1, null]);
  expect((await exgen('resume r')).code).toBe(0);
  expect(results()).toMatchObject([
    { id: 'a_v0', request_id: 'a', response_id: 0, evaluation_score: 1 },
    { id: 'a_v1', evaluation_score: 1, evaluation_metrics: { pass_rate: { reason: '4/4' } } },
  ]);
  expect(server.requests).toHaveLength(4);
});

test('with no key, the example says how to score its stored replies, which are marked', async () => {
  const folder = scratch();
  const command = `run --config-path ${EXAMPLE}/conf --config-name simple_apps_eval hydra.run.dir=out`;
  const refused = await exgen(folder, command, { FIREWORKS_API_KEY: undefined });
  expect([refused.code, readdirSync(folder)]).toEqual([3, []]);
  const [, advised] = /^ {2}exgen (.*)$/m.exec(refused.stderr);
  const { stdout, stderr } = await exgen(folder, advised, { FIREWORKS_API_KEY: undefined });
  expect(stderr).toContain('No model is asked');
  expect(stdout).toMatch(/^stored-replies +2\/3/m);
  expect(lines(folder, 'out/eval_results.jsonl')).toMatchObject(
    [1, 0.6, 1].map((evaluation_score) => ({ evaluation_score, response_source: expect.stringMatching(/^stored/) })),
  );
});

test("each of the example's reference programs passes its tests", async () => {
  const rows = lines(EXAMPLE, 'development/CODING_DATASET.jsonl');
  const { run, scores } = project(rows.map((row) => ({ ...row, assistant_response: row.solutions[0] })));
  await run('generation.enabled=false reward.function_path=null');
  expect(Object.values(scores())).toEqual(Array(20).fill(1));
});

test('a reward that throws or answers nonsense is an error, and an edit of its files takes an amendment', async () => {
  const { folder, run, exgen, scores } = project(stored('throws', 'large', 'invalid', 'sound'), {
    'main.ts': `import { answers } from './lib/answers';
      export function evaluate({ messages, bonus }) { process.stdout.write('noise'); return answers[messages[1].content](bonus); }`,
    'lib/answers.ts': `export const answers = { throws: () => { throw new Error('Oops'); }, large: () => ({ score: 2 }),
      invalid: () => ({ score: 0, is_score_valid: false }), sound: (score) => ({ score }) };`,
  });
  await run('generation.enabled=false reward.params.bonus=0.25');
  expect(scores()).toEqual({
    throws: 'evaluator_error: The reward threw: Oops',
    large: expect.stringContaining('result.score'),
    invalid: expect.stringContaining('not valid'),
    sound: 0.25,
  });
  write(folder, {
    'lib/answers.ts': "export { answers } from './more';",
    'lib/more.ts': 'export const answers = new Proxy({}, { get: () => () => ({ score: 1 }) });',
  });
  expect(await exgen('evaluate r')).toMatchObject({ code: 2, stderr: expect.stringContaining('lib/answers.ts') });
  await exgen('evaluate r --amend');
  expect(Object.values(scores())).toEqual([1, 1, 1, 1]);
  write(folder, { 'lib/more.ts': '' });
  expect((await exgen('resume r')).stderr).toContain('lib/more.ts');
});

test.for([
  ['main.ts', 'export function evaluate() { for (;;); }'],
  ['main.py', 'def evaluate(**kwargs):\n    while True: pass\n'],
])('a reward in %s that hangs is an error', async ([file, code]) => {
  const { run, scores } = project(stored('a'), { [file]: code });
  await run('generation.enabled=false reward.timeout=1');
  expect(scores()).toEqual({ a: expect.stringMatching(/^evaluator_error.*time limit/) });
});

test('a Python reward gets exact arguments and its own files, and no secret', async () => {
  const truth = '{"n": 12345678901234567891, "x": 2.0}';
  const row = (reply) =>
    `{"id": "${reply}", "messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "${reply}"}], "ground_truth": ${truth}}\n`;
  const { folder, run, results } = project(row('fine') + row('exit'), {
    '.env': `FIREWORKS_API_KEY=${KEY}`,
    'settings.py': `KEY = "${KEY}"`,
    'data/.env': KEY,
    'data/weight.txt': '0.75',
    'lib/one.py': 'from .two import weight',
    'lib/two.py': 'weight = float(open("data/weight.txt").read())',
    'main.py': `import os, pathlib
from lib import one

async def evaluate(messages, ground_truth, execution_timeout, project):
    if messages[-1].content == "exit":
        raise SystemExit(0)
    files = sorted(str(path) for path in pathlib.Path().rglob("*") if path.is_file())
    seen = [ground_truth, messages[0]["content"], execution_timeout, files, os.path.exists(project), os.getenv("FIREWORKS_API_KEY")]
    return {"score": one.weight, "reason": str(seen)}
`,
  });
  write(folder, {
    'conf/c.yaml': read(folder, 'conf/c.yaml').replace('  params:', `  params:\n    project: ${folder}/.env`),
  });
  const { stderr } = await run('generation.enabled=false reward.files=[data]');
  expect(results(), stderr).toMatchObject([
    {
      evaluation_score: 0.75,
      evaluation_reason: `[{'n': 12345678901234567891, 'x': 2.0}, 'Hi', 10, ['data/weight.txt', 'lib/one.py', 'lib/two.py', 'main.py'], False, None]`,
    },
    { evaluation_score: null, error: expect.stringContaining('SystemExit') },
  ]);
  expect(read(folder, 'out/eval_results.jsonl')).toContain(truth);
});

test.for([
  ['reward.function_path=main.evalute', 'main.ts exports no function "evalute"'],
  ['reward.function_path=mian.evaluate', 'neither mian.ts nor mian.py'],
  ['generation.temprature=1', 'Did you mean "generation.temperature"?'],
  ['dataset.path_or_name=bare.jsonl', 'bare.jsonl:3: This row has no "ground_truth_for_eval"'],
  ['generation.enabled=false', 'CODING_DATASET.jsonl:1: generation.enabled is false'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is Hydra's.
  ['reward.params.key=${oc.env:FIREWORKS_API_KEY}', 'would put the value of FIREWORKS_API_KEY'],
])('%s is refused before anything is paid for', async ([override, message]) => {
  const server = modelServer([DOUBLE]);
  const bare = `${jsonl(rowsFor('a'))}\n${jsonl([{ messages: [{ role: 'user', content: 'Hi' }] }])}`;
  const { folder, run } = project(rowsFor('a'), { 'bare.jsonl': bare });
  expect(await run(`generation.base_url=${server.url} ${override}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect([server.requests, existsSync(join(folder, '.exgen'))]).toEqual([[], false]);
});
