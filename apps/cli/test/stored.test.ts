import { Database } from 'bun:sqlite';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { buildReport, toMarkdown } from '@exgen/analysis';
import { extractArchive, verifyArchive } from '@exgen/archive';
import { Ledger, LedgerWriter, verifyRun } from '@exgen/ledger';
import { readRegistrationFile } from '@exgen/planner';
import { chooseCalibration, createRelease, verifyRelease, verifySignedRelease } from '@exgen/release';
import { attemptDetails, openResults, runResults, runStatus } from '@exgen/results';
import { reviewReport } from '@exgen/review';
import { BUILT_INS } from '@exgen/study';
import { exgen } from '@exgen/testing/cli';
import { ROOT, read, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const STORED = join(ROOT, 'apps/cli/test/fixtures/format-1');

/** As study/adapter.sh and study/judge.sh decide them. */
const OUTCOMES = {
  main: {
    'sum.steady.1': 'success',
    'sum.steady.2': 'success',
    'loops/é.steady.1': 'success',
    'loops/é.steady.2': 'rejected finished',
    'max.steady.1': 'usage_unknown cost',
    'max.steady.2': 'over_limit cost',
    'sum.flaky.1': 'success ×2',
    'sum.flaky.2': 'failed reported',
    'loops/é.flaky.1': 'abstained',
    'loops/é.flaky.2': 'incomplete missing starter/, solution/, tests/, exercise.json',
    'max.flaky.1': 'success',
    'max.flaky.2': 'evaluator_error',
    'sum.late.1': 'infrastructure_error halt',
    'sum.late.2': 'not_started',
    'loops/é.late.1': 'infrastructure_error halt',
    'loops/é.late.2': 'interrupted',
    'max.late.1': 'not_evaluated',
    'max.late.2': 'not_started',
  },
  queued: { 'sum.late.1': 'interrupted', 'loops/é.late.1': 'not_evaluated', 'max.late.1': 'not_started' },
  // The second sample of Toy/0 squares its argument.
  solved: {
    'Toy/0.saved.1': 'success',
    'Toy/0.saved.2': 'rejected tests-pass',
    'Toy/1.saved.1': 'success',
    'Toy/1.saved.2': 'success',
  },
};

const near = (value) => expect.closeTo(value, 9);

/** The intervals were worked out apart from exgen, from the formulas of docs/methodology.md. */
const SUMMARY = {
  systems: [
    {
      ...{ id: 'steady', planned: 6, successes: 3, missing: 1, low: near(0.144323251583), high: near(0.855676748417) },
      reconciliation: { match: 6, mismatch: 0, not_observable: 0 },
      billed_cost: { low: 3, high: null },
      reference_cost: { low: 0.0039, high: 0.0066 },
    },
    {
      id: 'flaky',
      planned: 6,
      successes: 2,
      missing: 1,
      low: near(0.088218127167),
      high: near(0.720973165611),
      first_try: { successes: 1 },
    },
    { id: 'late', planned: 6, successes: 0, missing: 6, low: 0, high: near(0.561497031755) },
  ],
  contrasts: [
    {
      a: 'steady',
      b: 'flaky',
      difference: near(1 / 6),
      low: near(-0.359423239084),
      high: near(0.598624319289),
      p_value: 1,
    },
  ],
  reused: [{ run: 'pilot', attempts: 4 }],
  amendments: 1,
};

/** A copy of the study, with a stored run where exgen made it. */
function copyOf(id) {
  const folder = scratch();
  const run = join(folder, '.exgen/runs', id);
  cpSync(join(STORED, 'study'), folder, { recursive: true });
  cpSync(join(STORED, 'runs', id), run, { recursive: true });
  return { folder, run };
}

function outcomesOf({ attempts }) {
  const describe = ({ outcome, reason, tries }) =>
    [outcome, reason, tries > 1 && `×${tries}`].filter(Boolean).join(' ');
  return Object.fromEntries(attempts.map((row) => [row.attempt_id, describe(row)]));
}

async function release(run, out, options) {
  using ledger = new Ledger(run);
  const created = await createRelease(ledger, out, { ...options, builtIns: BUILT_INS.evaluators });
  expect(verifyRelease(out).problems).toEqual([]);
  return created;
}

const rowsOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.for(['main', 'queued'])(
  'the run %s is read, released, and finished without a second try of what is done',
  async (id) => {
    const { folder, run } = copyOf(id);
    const stored = Object.entries(OUTCOMES[id]);
    expect(runStatus(run)).toMatchObject({ id, state: 'to_generate', planned: stored.length });
    expect(verifyRun(run)).toMatchObject({ ok: true, candidates: { main: 11, queued: 1 }[id] });
    expect(outcomesOf(runResults(run))).toEqual(OUTCOMES[id]);
    expect(outcomesOf(await release(run, join(folder, 'before')))).toEqual(OUTCOMES[id]);

    expect(await exgen(folder, `resume ${id} --no-queue`)).toMatchObject({ code: 0 });
    await exgen(folder, `evaluate ${id}`);
    const open = stored.filter(([, outcome]) => /^(not_started|interrupted|infrastructure_error)/.test(outcome));
    expect(read(folder, 'calls.log').trim().split('\n').sort()).toEqual(open.map(([attempt]) => attempt).sort());
    expect(outcomesOf(await release(run, join(folder, 'after')))).toEqual(
      Object.fromEntries(
        stored.map(([attempt, outcome]) => [
          attempt,
          attempt.includes('.late.') ? expect.stringMatching(/^success/) : outcome,
        ]),
      ),
    );
    expect(verifyRun(run).ok).toBe(true);
  },
);

test('the run gives the rows, figures, review and release that it gave then', async () => {
  const { folder, run } = copyOf('main');
  const exported = await exgen(folder, 'export main --format jsonl');
  expect(rowsOf(exported.stdout)).toMatchObject(rowsOf(read(STORED, 'releases/main/attempts.jsonl')));
  expect(attemptDetails(run, 'sum.flaky.1')).toMatchObject({
    attempt: { usage: { cost: 0.5, total_tokens: 2000 } },
    tries: [{ status: 'infrastructure_error' }, { status: 'completed' }],
  });
  const { summary } = openResults(run);
  expect(summary).toMatchObject(SUMMARY);
  expect(toMarkdown(buildReport(summary))).toMatch(/steady +\| +3\/6 /);
  expect(reviewReport(run, {})).toMatchObject({
    sample: 'npzbrg',
    raters: ['rater-1', 'rater-2'].map((rater) => ({ rater, items: 4 })),
    // Clarity was rated 2 and 2, 4 and 5, 4 and 4, 5 and 5: 1 - 7 × 18 / 600.
    reliability: [{ alpha: near(1 - (7 * 18) / 600) }, { alpha: null }, { alpha: null }, { alpha: 1 }],
    judges: [{ model: 'scripted', rated: 4 }],
  });

  const out = join(folder, 'release');
  const calibration = join(STORED, 'releases/main/calibration.json');
  const { manifest } = await release(run, out, { includeTests: true, calibration });
  // Its wording may change, and with that the digests of the metadata.
  const { format, metadata, unmet, ...facts } = JSON.parse(read(STORED, 'releases/main/release.json'));
  expect(manifest).toMatchObject({ ...facts, unmet: unmet.map(({ condition }) => ({ condition })) });
  for (const file of ['tries', 'evaluations', 'cases', 'whole-cases'].map((name) => `${name}.jsonl`))
    expect(rowsOf(read(out, file))).toMatchObject(rowsOf(read(STORED, 'releases/main', file)));
});

test('a restricted release of the run has the salted digests that it had then', async () => {
  const { folder, run } = copyOf('main');
  write(folder, { 'dataset.yaml': `visibility: restricted\n${read(folder, 'dataset.yaml')}`, halt: '' });
  await exgen(folder, 'resume main');
  const { plan } = await release(run, join(folder, 'release'));
  expect(plan).toEqual(JSON.parse(read(STORED, 'releases/restricted/plan.json')));
});

test('the finished run has nothing left to do, and its cases are scored as they were then', async (context) => {
  const { folder, run } = copyOf('solved');
  expect(runStatus(run).state).toBe('evaluated');
  expect(await exgen(folder, 'resume solved')).toMatchObject({ code: 0 });
  expect(verifyRun(run)).toMatchObject({ ok: true, candidates: 4 });
  const { plan } = await release(run, join(folder, 'salted'));
  for (const { digest } of [plan, ...plan.cases, ...plan.systems])
    expect(read(STORED, 'releases/solved/plan.json')).not.toContain(digest);
  await release(run, join(folder, 'release'), { includeTests: true });
  for (const file of ['plan.json', 'attempts.csv', 'summary.json', 'cases.jsonl'])
    expect(read(folder, 'release', file)).toBe(read(STORED, 'releases/solved', file));
  // With its tests, a release of version 2 also says how each one failed.
  const detail = /,"detail":"(?:[^"\\]|\\.)*"/g;
  const evaluations = read(folder, 'release', 'evaluations.jsonl');
  expect(evaluations).toMatch(detail);
  expect(evaluations.replace(detail, '')).toBe(read(STORED, 'releases/solved', 'evaluations.jsonl'));

  await needs(context, 'sandbox', 'pytest');
  write(folder, { 'again.yaml': '{ id: again, evaluator: tests }' });
  expect(await exgen(folder, 'evaluate process solved --config again.yaml')).toMatchObject({ code: 0 });
  const verdicts = (attempt) => attemptDetails(run, attempt).evaluations.map(({ response }) => response.verdict);
  expect([verdicts('Toy/0.saved.1'), verdicts('Toy/0.saved.2')]).toEqual([
    ['accepted', 'accepted'],
    ['rejected', 'rejected'],
  ]);
});

test.for([
  ['restricted', 18],
  ['solved', 4],
])('the release %s verifies, and gives its rows', ([name, planned]) => {
  const folder = join(STORED, 'releases', name);
  expect(verifyRelease(folder).problems).toEqual([]);
  expect(openResults(folder).attempts).toEqual(rowsOf(read(folder, 'attempts.jsonl')));
  expect(openResults(folder).attempts).toHaveLength(planned);
});

test('a release keeps the claim that it stored and verifies, and is reported by the rules of today', () => {
  const folder = join(STORED, 'releases/amended');
  const [{ a, b, better, difference, low, high, p_value }] = JSON.parse(read(folder, 'summary.json')).contrasts;
  expect([better, verifyRelease(folder).problems]).toEqual(['ours', []]);
  expect(openResults(folder).summary.contrasts).toMatchObject([
    { b: 'base', exploratory: false, better: 'ours' },
    { a, b, difference: near(difference), low: near(low), high: near(high), p_value, added: true, better: null },
  ]);
});

test('a run that version 3 of checks evaluated gets the calibration of that version', () => {
  const { run } = copyOf('main');
  using ledger = new Ledger(run);
  const { evaluator } = ledger.identities().find((each) => each.evaluator.id === 'checks');
  const plan = { ...ledger.plan(), evaluators: [evaluator], analysis: { primary: 'checks' } };
  expect(chooseCalibration(plan, {})).toMatchObject({
    evaluator: { evaluator: { name: 'checks', version: '3' } },
    summary: { overall: { false_accepts: { wrong: 3, judged: 151 } } },
  });
});

test('the release verifies against its registration, and gives its figures', () => {
  const [folder, registered] = [
    join(STORED, 'releases/main'),
    readRegistrationFile(join(STORED, 'study/benchmark.lock.json')),
  ];
  expect(verifyRelease(folder, registered)).toMatchObject({
    files: 37,
    problems: [],
    release: { manifest: { kind: 'illustrative' } },
  });
  const results = openResults(folder);
  expect(outcomesOf(results)).toEqual(OUTCOMES.main);
  expect(results.summary).toMatchObject(SUMMARY);
});

test("the release's signature is valid", async (context) => {
  await needs(context, 'ssh-keygen');
  const { signature } = await verifySignedRelease(join(STORED, 'releases/main'), {
    signers: join(STORED, 'signer.pub'),
  });
  expect(signature).toEqual({ status: 'valid', key: 'SHA256:yiG/668MMdVDb+wZW88I1MZBCCbTmMp6LfKo+pHHS0Y' });
});

test('the archive verifies, and gives back the run with its study', async () => {
  const archive = join(STORED, 'archive.tar');
  expect(await verifyArchive(archive)).toMatchObject({ ok: true, run: 'main', format: 1, retain_until: '9999-12-31' });
  const { run_path, finds_config, config_path } = await extractArchive(archive, join(scratch(), 'back'));
  expect([finds_config, read(config_path)]).toEqual([true, read(STORED, 'study/benchmark.yaml')]);
  expect(outcomesOf(runResults(run_path))).toEqual(OUTCOMES.main);
  expect(runResults(run_path).summary).toMatchObject(SUMMARY);
});

test('reading a run leaves it in version 1, and writing to it upgrades it with every record', () => {
  const { run } = copyOf('main');
  const inspect = (sql) => {
    using db = new Database(join(run, 'ledger.sqlite'));
    return db.query(sql).values().flat();
  };
  const records = (Kind) => {
    using ledger = new Kind(run);
    return ledger.records();
  };
  const before = records(Ledger);
  expect(before.tries.get('sum.late.1')).toMatchObject([{ retry_restored: true }]);
  expect(inspect('PRAGMA user_version')).toEqual([1]);
  expect([records(LedgerWriter), records(Ledger)]).toEqual([before, before]);
  expect(inspect('PRAGMA user_version')).toEqual([2]);
  for (const table of ['restored_retries', 'active_evaluators', 'checksums'])
    expect(() => inspect(`UPDATE ${table} SET rowid = rowid`)).toThrow('Records are only added');
});

test.for([
  ['DROP TABLE checksums', 'no such table'],
  ['DROP TABLE salts', 'no such table'],
  ["DROP TRIGGER excuses_UPDATE; UPDATE excuses SET at = ''", 'has changed'],
])('a stored run is damaged after %s, and is not upgraded', ([sql, cause]) => {
  const { run } = copyOf('main');
  using db = new Database(join(run, 'ledger.sqlite'));
  db.run(sql);
  expect(() => runStatus(run)).toThrow(cause);
  expect(() => new LedgerWriter(run)).toThrow(cause);
  expect(db.query('PRAGMA user_version').values()).toEqual([[1]]);
});

test('a newer format of a run, release, registration, calibration or archive is refused with advice', async () => {
  const { folder, run } = copyOf('main');
  const at = (path) => join(folder, path);
  const advice = /has format 99, and this exgen reads up to \d+\..*Upgrade exgen\./s;
  for (const name of ['release', 'registration', 'calibration'].map((each) => `${each}.json`))
    write(folder, { [`newer/${name}`]: read(STORED, 'releases/main', name).replace('"format": 1', '"format": 99') });
  expect(() => verifyRelease(at('newer'))).toThrow(advice);
  expect(() => readRegistrationFile(at('newer/registration.json'))).toThrow(advice);
  await expect(release(run, at('out'), { calibration: at('newer/calibration.json') })).rejects.toThrow(advice);

  await Bun.$`tar -xf ${join(STORED, 'archive.tar')} -C ${folder}`;
  write(folder, { 'main/bag-info.txt': read(at('main/bag-info.txt')).replace('Format: 1', 'Format: 99') });
  await expect(extractArchive(at('main'), at('out'))).rejects.toThrow(advice);

  using db = new Database(join(run, 'ledger.sqlite'));
  db.run('PRAGMA user_version = 99');
  expect(() => runStatus(run)).toThrow(advice);
  expect(await exgen(folder, 'resume main')).toMatchObject({ code: 2, stderr: expect.stringMatching(advice) });
});
