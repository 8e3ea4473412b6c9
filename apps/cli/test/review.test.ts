import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger, verifyRun } from '@exgen/ledger';
import { createRelease } from '@exgen/release';
import { runResults } from '@exgen/results';
import { exportReview, importReview, judgeReview, reviewReport } from '@exgen/review';
import { evaluateRun } from '@exgen/study';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, readAll, write } from '@exgen/testing/files';
import { apiError, modelServer } from '@exgen/testing/model-server';
import { expect, test } from 'vitest';

const HEADER = 'item,rater,clarity,difficulty,fit_to_brief,fit_for_students,comment';
const KEY = 'sk-made-up-0123456789';

function controlsFor(warnings = [], drain = new AbortController()) {
  const reporter = { begin() {}, item() {}, running() {}, end() {}, warn: (message) => warnings.push(message) };
  return { reporter, stop: { drain: drain.signal, cancel: new AbortController().signal } };
}

/** Of three cases. The evaluator rejects what `walrus` makes, which is marked "Vague"; for c it also signs its work. */
async function evaluatedStudy(dataset = {}) {
  const study = makeStudy(
    {
      penguin: `deliver; echo "$id" > "$out/notes.txt"; say completed '"model":"scripted"'`,
      walrus: `deliver; echo Vague >> "$out/statement.md"; case $id in c.*) echo '// Walrus' >> "$out/solution/double.js";; esac; say completed`,
    },
    { evaluators: [{ id: 'strict', command: ['sh', 'strict.sh'] }] },
  );
  write(study.folder, {
    'cases.json': JSON.stringify({
      ...dataset,
      cases: [...'abc'].map((id) => ({ id, brief: `Brief ${id}`, hint: 'private' })),
    }),
    'strict.sh': `dir=$(sed 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/')
if grep -q Vague "$dir/statement.md"; then echo '{"verdict":"rejected"}'; else echo '{"verdict":"accepted"}'; fi`,
  });
  await study.exgen('run benchmark.yaml');
  await evaluateRun(study.run, { kind: 'plan' }, {}, controlsFor());
  const at = (name) => join(study.folder, name);
  return {
    ...study,
    at,
    /** The files of a new release. */
    async release(name) {
      using ledger = new Ledger(study.run);
      await createRelease(ledger, at(name), {});
      return readAll(at(name));
    },
    /** Rates as a rater would, from the pages alone. */
    fill(name, rater, rate, folder = 'out') {
      const rows = readdirSync(at(`${folder}/items`)).map(
        (page) => `${page.replace('.html', '')},${rater},${rate(read(at(folder), 'items', page))}`,
      );
      write(study.folder, { [name]: [HEADER, ...rows].join('\n') });
      return at(name);
    },
  };
}

const byVagueness = (page) => (page.includes('Vague') ? '2,1,4,no' : '5,3,4,yes');
const lenient = (page) =>
  page.includes('Vague') && page.includes('Brief a') ? '3,5,4,yes,Good enough' : byVagueness(page);

test('a sample is blind, the same for a seed, and overwrites nothing', async () => {
  const study = await evaluatedStudy({ visibility: 'sealed' });
  expect(() => reviewReport(study.run)).toThrow('has no sample');

  const { code, stdout, stderr } = await study.exgen('review export s --out out');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/whatever the verdict.*penguin +3 +3 +3 +3/s)]);
  expect(stderr).toMatch(/cases is sealed.*\n.*-0\d may give away .* solution\/double\.js:4 says "Walrus"\.\n$/);
  const files = readAll(study.at('out'));
  const { sample, items } = reviewReport(study.run);
  expect(Object.keys(files)).toEqual([
    'index.html',
    ...[1, 2, 3, 4, 5, 6].map((number) => `items/${sample}-0${number}.html`),
    'ratings.csv',
    'ratings.xlsx',
  ]);
  expect(JSON.stringify(files).match(/penguin|walrus|scripted|strict|accepted|rejected|sha256|private/gi)).toEqual([
    'Walrus',
  ]);
  expect(new Set(Object.keys(files).map((path) => statSync(study.at(`out/${path}`)).mtimeMs)).size).toBe(1);
  for (const item of items) {
    const page = files[`items/${item.id}.html`];
    expect(page).toMatch(new RegExp(`Brief ${item.case}.*twice its argument.*return 0.*2 \\* n.*toBe\\(4\\)`, 's'));
    expect(page.includes('Vague')).toBe(item.attempts[0].system === 'walrus');
  }

  await exportReview(study.run, { out: study.at('again') });
  expect(readAll(study.at('again'))).toEqual(files);
  await expect(exportReview(study.run, { out: study.at('out'), seed: 2 })).rejects.toThrow('may contain filled sheets');
  await expect(exportReview(study.run, { out: join(study.run, 'a/b') })).rejects.toThrow('contains the key');
  expect([readAll(study.at('out')), reviewReport(study.run).other_samples]).toEqual([files, []]);
});

test('sheets are imported whole or not at all, count each rater once, and change no release', async () => {
  const study = await evaluatedStudy();
  const before = await study.release('before');
  const { sample } = await exportReview(study.run, { out: study.at('out') });
  const other = await exportReview(study.run, { out: study.at('other'), seed: 2 });
  const first = study.fill('first.csv', 'First', byVagueness);
  const refused = (...files) => expect(importReview(study.run, [first, ...files])).rejects;
  await refused(study.fill('bad.csv', 'Second', () => '6,3,3,yes')).toThrow(
    /bad.csv:2: clarity is "6".*Nothing was imported/s,
  );
  await refused(study.fill('bad.csv', 'first', lenient)).toThrow('differently at');
  await refused(study.at('out/ratings.xlsx')).toThrow('It contains no rating.');
  await refused(study.fill('bad.csv', 'Second', lenient, 'other')).toThrow(
    `of the sample ${other.sample}, and not of ${sample}`,
  );
  write(study.folder, { 'bad.csv': read(first).replaceAll(sample, 'zzzzzz') });
  await expect(importReview(study.run, [study.at('bad.csv')])).rejects.toThrow('the run that it was exported from');
  expect([sample, other.sample].map((id) => reviewReport(study.run, { sample: id }).raters)).toEqual([[], []]);

  expect((await importReview(study.run, [first, study.fill('copy.csv', 'First', byVagueness)])).raters).toHaveLength(1);
  expect(await importReview(study.run, [first, study.fill('second.csv', 'Second', byVagueness)])).toMatchObject({
    imported: [{ status: 'unchanged' }, { status: 'new', added: 24 }],
    warnings: [expect.stringContaining('First and Second have 24 of 24 ratings in common')],
  });
  study.fill('corrected.csv', 'SECOND', lenient);
  study.fill('third.csv', 'Third', lenient);
  const { stdout } = await study.exgen('review import s corrected.csv third.csv');
  expect(stdout).toContain('SECOND: replaces the earlier sheet (3 changed, 0 added, 0 removed).');
  // Of walrus's nine ratings of difficulty, seven are 1 and two are 5.
  expect(stdout).toMatch(/walrus +2\.22 \(3\) +77\.8% \/ 0\.0% \/ 22\.2% \(3\) +4\.00 \(3\) +22\.2% \(3\)/);
  expect(stdout).toMatch(/= a\.walrus\.1: rejected, raters 2 yes and 1 no\n +SECOND: Good enough/);
  expect(stdout).toContain((await study.exgen('review report s')).stdout);
  const report = reviewReport(study.run);
  expect(report.evaluators).toMatchObject([
    { id: 'strict', accepted_fit: 3, accepted_unfit: 0, rejected_fit: 1, rejected_unfit: 2, kappa: 2 / 3 },
  ]);
  // 11 yes and 7 no, of which one pair coincides: 1 - 17 × 1 / (11 × 7).
  expect(report.reliability.slice(2)).toMatchObject([{ alpha: null }, { alpha: expect.closeTo(60 / 77, 12) }]);

  expect((await study.json('review withdraw s third')).raters.map(({ rater }) => rater)).toEqual(['First', 'SECOND']);
  expect([await study.release('after'), verifyRun(study.run).ok]).toEqual([before, true]);
});

test('a model judge is blind, goes on where it stopped, and only flags', async () => {
  const study = await evaluatedStudy({ visibility: 'restricted' });
  await exportReview(study.run, { out: study.at('out') });
  const sheets = [study.fill('1.csv', 'First', byVagueness), study.fill('2.csv', 'Second', lenient)];
  const { judges, imported, warnings, ...human } = await importReview(study.run, sheets);
  const before = [await study.release('before'), runResults(study.run)];
  const server = modelServer(({ prompt }, index) => {
    if (index === 1) return 'I would rather not.';
    if (index === 3) return apiError(401, `Wrong key ${KEY}`);
    const clarity = prompt.includes('Vague') ? 2 : 4;
    return JSON.stringify({ comment: btoa(KEY), clarity, difficulty: 3, fit_to_brief: 5, fit_for_students: 'yes' });
  });
  write(study.folder, { 'judge.json': JSON.stringify({ ...server.parameters, api_key_env: 'JUDGE_PASS' }) });
  const command = 'review judge s --config judge.json --concurrency 1';
  const options = { config: study.at('judge.json') };
  await expect(judgeReview(study.run, options, controlsFor())).rejects.toThrow('JUDGE_PASS, which is not set');

  const stopped = await study.exgen(command, { JUDGE_PASS: KEY });
  expect([stopped.code, server.requests.length]).toEqual([3, 4]);
  expect(stopped.stderr).toMatch(/is restricted.*model of the system penguin.*masked JUDGE_PASS.*Items left: 3/s);
  const finished = await study.exgen(`${command} --retry`, { JUDGE_PASS: KEY });
  expect([finished.code, server.requests.length]).toEqual([0, 8]);
  expect(finished.stdout).toMatch(
    /Model-labelled.*rated 6 of 6 items, with 105 tokens, and flagged 3.*clarity: unclear/s,
  );
  const judged = await judgeReview(study.run, options, controlsFor());
  expect([judged.remaining, server.requests.length]).toEqual([0, 8]);

  const sent = JSON.stringify(server.requests.map(({ body }) => body.messages));
  expect(new Set(sent.match(/penguin|walrus|strict|accepted|rejected|private|Good enough/gi))).toEqual(
    new Set(['Walrus']),
  );
  expect(JSON.stringify([readAll(study.run), stopped, finished])).not.toMatch(
    new RegExp(`${KEY}|${btoa(KEY).slice(0, 20)}`),
  );
  expect(judged).toMatchObject(human);
  expect(judged.judges).toMatchObject([
    { labels: 'model-labelled', unusable: [], versus_raters: { accepted_fit: 3, accepted_unfit: 2, tied: 1 } },
  ]);
  expect([await study.release('after'), runResults(study.run)]).toEqual(before);

  // Other settings make another judge. A stop keeps the reply that was under way.
  const drain = new AbortController();
  const second = modelServer(() => {
    drain.abort();
    return 'No.';
  });
  write(study.folder, { 'judge.json': JSON.stringify(second.parameters) });
  expect(await judgeReview(study.run, { ...options, concurrency: 1 }, controlsFor([], drain))).toMatchObject({
    remaining: 5,
    judges: [{ rated: 6 }, { rated: 0, unusable: [{ problem: expect.stringContaining('no JSON') }] }],
  });
});

test('a run of solutions has no review', async () => {
  const study = makeStudy({ s: DELIVER }, { task: 'solution', evaluators: [{ id: 'e', command: ['true'] }] });
  await study.exgen('run benchmark.yaml');
  const out = join(study.folder, 'out');
  await expect(exportReview(study.run, { out })).rejects.toThrow('The rubric is for exercises');
  expect(existsSync(out)).toBe(false);
});
