import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { exgen, makeStudy } from '@exgen/testing/cli';
import { CASES, FARES } from '@exgen/testing/fares';
import { ROOT, read, readAll, scratch, within, write } from '@exgen/testing/files';
import { modelServer } from '@exgen/testing/model-server';
import { needs } from '@exgen/testing/needs';
import { answerBatch, faresPromises, openRequests, proposal, scriptedSolver } from '@exgen/testing/solver';
import { expect, test } from 'vitest';

const SOUND = FARES.javascript();
const WEAK = FARES.javascript(CASES.filter(([age]) => age !== 18));
const SOLVER = scriptedSolver({
  proposal: proposal('fares.js', SOUND['solution/fares.js'], faresPromises()),
  topic: { requirements: [{ quote: 'Brief', met: true }] },
});
const SLOW = [
  'no-leak',
  'deterministic',
  'kills-mutants',
  'accepts-rewrites',
  'accepts-alternatives',
  'consistent',
  'meets-brief',
];
const BATCH = '--set solver.model=m --set solver.batch=b --set solver.samples=2 --isolation none';

const checks = (solver) => [
  { id: 'checks', evaluator: 'checks', parameters: { skip: SLOW, solver: { ...solver, samples: 2 } } },
];
const asReply = (files) =>
  Object.entries(files)
    .map(([path, text]) => `=== ${path} ===\n\`\`\`\`\n${text}\n\`\`\`\`\n`)
    .join('');

test('check writes its requests and ends with 3, until the replies are there', async () => {
  const folder = scratch(within('x', WEAK));
  const check = () => exgen(folder, `check x --only promises-tested ${BATCH}`);
  expect(await check()).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^waiting +x/),
    stderr: expect.stringMatching(/m gets up to 2 calls for 1 exercise\.\nb\/requests.jsonl has 2 open requests/),
  });
  answerBatch(join(folder, 'b'), SOLVER);
  const { code, stdout } = await check();
  expect([code, read(folder, 'b/requests.jsonl')]).toEqual([1, '']);
  expect(stdout).toMatch(
    /tested +statement.md:3: "those under 18 pay 3"\n +17\n +untested statement.md:3: "others pay 8"/,
  );
  expect(stdout).toContain('The solver gave 2 replies: 20 input tokens, 10 output tokens.');
});

// A change to a prompt leaves these requests open. Have a strong model answer them, and store its output here.
test("a model's stored replies find the defects of an exercise of the corpus, and pass the sound one", async (context) => {
  await needs(context, 'pytest', 'sandbox');
  const exercise = join(ROOT, 'examples/corpus/development/seed-swap');
  const { overlays, ...entry } = Bun.YAML.parse(read(`${exercise}.yaml`));
  // The request for fairness quotes a report of pytest, which changes with its version.
  const others = overlays.filter(({ check }) => check !== 'tests-are-fair');
  const folder = scratch({
    'b/output.jsonl': read(import.meta.dirname, 'fixtures/seed-swap-replies.jsonl'),
    'c/corpus.yaml': 'id: c\nlabels: model-labelled\n',
    'c/part/x.yaml': JSON.stringify({ ...entry, overlays: others }),
    ...within('c/part/x', readAll(exercise)),
  });
  const solver = `--set solver.model=m --set solver.batch=b --set skip=${JSON.stringify(SLOW)}`;
  const { stdout } = await exgen(folder, `calibrate c ${solver} --json`);
  expect(JSON.parse(stdout).items).toMatchObject([
    { label: 'sound', verdict: 'accepted' },
    { defect: 'solution-breaks-statement', failed: ['promises-kept'] },
    { defect: 'untested-promise', failed: ['promises-tested'] },
  ]);
});

test('check asks no more once its budget is reached', async () => {
  const { url, requests } = modelServer(SOLVER);
  const solver = `--set solver.model=m --set solver.base_url=${url} --set budget.total_tokens=20`;
  const args = `check x --brief Brief --only promises-kept,on-topic --isolation none ${solver}`;
  const { code, stdout } = await exgen(scratch(within('x', SOUND)), args);
  expect([code, requests.length, stdout]).toEqual([3, 3, expect.stringContaining('total_tokens is 45 of 20')]);
});

test('a study goes through batch files, and its release alone reproduces it', async (context) => {
  await needs(context, 'sandbox');
  const study = makeStudy(
    { llm: { adapter: 'llm', parameters: { model: 'm', batch: 'written' } } },
    { cases: ['sound', 'weak'], retries: 0, evaluators: checks({ model: 'judge', batch: 'to-judge' }) },
  );
  const at = (name) => join(study.folder, name);
  const round = async () => (await study.exgen('study benchmark.yaml')).code;
  expect([await round(), openRequests(at('written')).length]).toEqual([3, 2]);
  answerBatch(at('written'), ({ prompt }) => asReply(prompt.includes('Brief weak') ? WEAK : SOUND));
  // The two exercises have one statement, and so share the requests for proposals.
  expect([await round(), openRequests(at('to-judge')).length]).toEqual([3, 6]);
  answerBatch(at('to-judge'), (request) => (request.prompt.includes('Brief weak') ? undefined : SOLVER(request)));
  expect([(await study.exgen('evaluate s')).code, await study.outcomes()]).toEqual([
    3,
    { 'sound.llm.1': 'success ×2', 'weak.llm.1': 'not_evaluated ×2' },
  ]);
  // The run has kept the replies so far.
  rmSync(at('to-judge/output-1.jsonl'));
  answerBatch(at('to-judge'), SOLVER);
  expect(await round()).toBe(0);

  const release = readAll(at('.exgen/releases/s'));
  const { systems, solvers } = JSON.parse(release['summary.json']);
  expect([systems[0].usage.model_calls, systems[0].successes, solvers]).toMatchObject([
    2,
    1,
    [{ verdicts: 2, usage: { model_calls: 8, total_tokens: 120 } }],
  ]);
  expect(release['release.json']).not.toContain('to-judge');
  expect(Object.values(readAll(at('.exgen/sites/s'))).join()).toContain('3 promises: 2 tested, 1 untested');
  expect(read(at('.exgen/sites/s/attempts/weak.llm.1.html'))).toMatch(
    /No test holds a program to 1 stated promise.*&quot;.+&quot; So .*A wrong program.*id="checks"/s,
  );
  const elsewhere = scratch(within('r', release));
  const { stdout } = await exgen(elsewhere, 'release reproduce r --json');
  expect(JSON.parse(stdout)).toMatchObject({ result: 'reproduced', evaluators: [{ verdicts: { same: 2 } }] });

  await study.exgen('release create s --out closed --withhold-candidates');
  const closed = read(at('closed/evaluations.jsonl'));
  expect(closed).toContain('"model_calls":4');
  expect(closed).not.toMatch(/price|fare\(|others pay/);
});

test("a solver spends from the study's budget, and is asked nothing twice", async () => {
  const { parameters, requests } = modelServer(SOLVER);
  const study = makeStudy(
    { s: `cp -R fares/. "$out"; say completed '"usage":{"total_tokens":100}'` },
    { budget: { total_tokens: 110 }, evaluators: checks(parameters) },
  );
  write(study.folder, within('fares', SOUND));
  expect((await study.exgen('plan benchmark.yaml')).stdout).toContain('6 calls to scripted');
  const { code, stderr } = await study.exgen('study benchmark.yaml');
  expect([code, requests.length, existsSync(join(study.folder, '.exgen/releases'))]).toEqual([3, 2, false]);
  expect(stderr).toContain('total_tokens is 130 of 110');
  expect([(await study.exgen('evaluate s')).code, requests.length]).toEqual([3, 2]);
  expect([(await study.exgen('evaluate s --set budget.total_tokens=200')).code, requests.length]).toEqual([0, 4]);
});

test('repair takes a round for each call', async () => {
  const study = makeStudy({ llm: { adapter: 'llm', parameters: { model: 'm', batch: 'b', approach: 'repair' } } });
  const folder = join(study.folder, 'b');
  await study.exgen('run benchmark.yaml');
  // Its report is another in every run.
  const fickle = 'export function fare() { throw new Error(crypto.randomUUID()); }\n';
  answerBatch(folder, () => asReply({ ...SOUND, 'solution/fares.js': fickle }));
  expect((await study.exgen('resume s')).code).toBe(3);
  answerBatch(folder, () => asReply({ 'solution/fares.js': SOUND['solution/fares.js'] }));
  expect((await study.exgen('resume s')).code).toBe(0);
  expect(await study.json('export s')).toMatchObject([{ usage: { model_calls: 2 }, wall_time_ms: null }]);
});

test('strengthen writes a test for an untested promise', async () => {
  const sum = 'export const total = (fares) => fares.reduce((a, b) => a + b, 0);\n';
  const folder = scratch(
    within('x', {
      ...SOUND,
      'statement.md': 'Write `total`, which adds up fares. It leaves its list as it is.\n',
      'starter/fares.js': 'export function total(fares) {}\n',
      'solution/fares.js': sum,
      'tests/fares.test.js':
        "import { total } from './fares.js';\ntest('two', () => expect(total([3, 8])).toBe(11));\n",
    }),
  );
  const input = ['const fares = [8, 3]', 'total(fares)', 'fares'];
  const promise = {
    quote: 'leaves its list as it is',
    stated: true,
    input,
    returns: [8, 3],
    wrong: { replace: '.reduce', with: '.sort().reduce' },
  };
  // It needs no reply, and is not written before the other is.
  write(folder, within('failing', { ...SOUND, 'solution/fares.js': SOUND['starter/fares.js'] }));
  const { stdout } = await exgen(folder, `strengthen x failing --out y ${BATCH}`);
  expect([stdout.match(/not strengthened yet/g).length, existsSync(join(folder, 'y'))]).toEqual([2, false]);
  answerBatch(join(folder, 'b'), () => proposal('fares.js', sum, [promise]));
  expect((await exgen(folder, `strengthen x --out y ${BATCH}`)).code).toBe(0);
  const check = async (path) => (await exgen(folder, `check ${path} --only promises-tested ${BATCH}`)).code;
  expect([await check('x'), await check('y/x')]).toEqual([1, 0]);
});
