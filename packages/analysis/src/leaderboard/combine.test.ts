import { side } from '@exgen/testing/results';
import { expect, test } from 'vitest';
import { buildReport, combineStudies, deriveResults, listCaveats, listClaims, listMetrics, toLatex } from '../index.ts';

const times = (amount, word) => Array(amount).fill(word).join(' ');
const named = (run, sketch, settings) => ({ ...side(sketch, settings), run, path: `out/${run}` });
const table = (...sides) =>
  combineStudies(sides).summary.systems.map(({ id, successes, planned }) => `${id} ${successes}/${planned}`);
const caveat = (kind, ...sides) => listCaveats(combineStudies(sides).summary).find((each) => each.kind === kind)?.text;
const withSolver = (solver, more = {}) => ({ evaluator: { parameters: { solver, ...more } } });

/** `later` has taken over every attempt that `earlier` has too. */
function grow(earlier, later) {
  for (const row of later.tries)
    if (earlier.tries.some(({ attempt_id }) => attempt_id === row.attempt_id))
      Object.assign(row, { started_at: earlier.tries[0].started_at, reused_from: earlier.run });
  return { ...later, ...deriveResults({ ...later, isolation: 'sandbox' }) };
}

test('systems of several studies are paired by case, unplanned, and corrected for all pairs', () => {
  const analysis = { primary: 'e', confidence: 0.95, contrasts: [['a', 'b']], strata: [] };
  const north = named('north', { a: times(6, 'S'), b: times(6, 'x') }, { analysis });
  const south = named('south', { c: `S ${times(5, 'x')}` });
  south.plan.cases.reverse();
  south.attempts.reverse();
  const { summary } = combineStudies([south, north]);
  expect(north.summary.contrasts[0].better).toBe('a');
  expect(listClaims(summary)).toMatchObject([
    { a: 'a', b: 'c', p_value: 1 / 16, evidence: expect.stringContaining('Unplanned, and across studies') },
    { a: 'a', b: 'b', p_value: 1 / 32, p_adjusted: 3 / 32, standing: 'unplanned', better: null },
    { a: 'c', b: 'b', p_value: 1 },
  ]);
  expect(combineStudies([north, south]).summary).toEqual(summary);
  expect(toLatex(buildReport(summary, ['contrasts']))).toMatch(/over 3 contrasts.*From separate studies/);
});

test('systems that only share an id stay apart, by the names of their runs or else their folders', () => {
  const [one, two] = [named('one', { s: 'S S', t: 'x x' }), named('two', { s: 'S x' })];
  expect(table(one, two)).toEqual(['s@one 2/2', 's@two 1/2', 't 0/2']);
  const at = (study, path) => ({ ...study, run: 'study', path });
  expect(table(at(one, 'a/release'), at(two, 'b c/release'))).toEqual(['s@a 2/2', 's@b-c 1/2', 't 0/2']);
});

test('no attempt counts twice: not that of a copy, and not one that was reused', () => {
  const pilot = named('pilot', { s: 'S x', old: 'x x' });
  expect(combineStudies([pilot, { ...pilot, path: 'copy' }])).toMatchObject({
    summary: pilot.summary,
    warnings: [expect.stringContaining('share attempts of s and old')],
  });
  const wider = grow(pilot, named('wider', { s: 'S x', new: 'S S' }));
  expect(table(pilot, wider)).toEqual(['new 2/2', 's 1/2', 'old 0/2']);
  expect(caveat('shared', pilot, wider)).toContain('share attempts of s,');
  const longer = grow(pilot, named('longer', { s: 'Sx xx', old: 'xx xx' }));
  expect(table(pilot, longer, named('other', { t: 'SS SS' }))).toEqual(['t 4/4', 's 1/4', 'old 0/4']);
});

test('only the repetitions that all have count, and the full rate is named', () => {
  const sides = [named('long', { a: 'Sxx SSx' }), named('short', { b: 'S x' })];
  expect(table(...sides)).toEqual(['a 2/2', 'b 1/2']);
  expect(caveat('repetitions', ...sides)).toMatch(/3 repetitions of long, only the first counts.*a has 50.0%/);
});

test("each study's caveats carry over under its name, and missing results still undo a claim", () => {
  const history = { amendments: [{ changes: ['analysis.confidence was 0.9, and is 0.95'] }] };
  const sides = [
    named('demo', { a: times(8, 'S') }, { illustrative: true, history }),
    named('small', { b: times(8, '-') }, { left_out: { cases: 0, systems: 1 } }),
  ];
  expect(['illustrative', 'amended', 'pilot', 'missing'].map((kind) => caveat(kind, ...sides))).toEqual([
    expect.stringMatching(/^demo: Illustrative/),
    expect.stringMatching(/^demo: .*the confidence was 0.9/),
    expect.stringMatching(/^small: A pilot/),
    expect.stringMatching(/^b has no result of its own for 8 of 8/),
  ]);
  expect(listClaims(combineStudies(sides).summary)).toMatchObject([{ finding: 'undecided' }]);
});

test('the same files keep the verdict and the metrics that each study gave them', () => {
  const sides = [named('one', { s: 'x x' }), named('two', { s: 'y y' })];
  for (const [at, { evaluations }] of sides.entries()) for (const row of evaluations) row.metrics = { tests: at };
  const { summary, entries } = combineStudies(sides);
  expect(summary.systems.map(({ failures_by_check }) => failures_by_check)).toEqual([{ x: 2 }, { y: 2 }]);
  expect(listMetrics(entries, summary).map(({ system, mean }) => `${system} ${mean}`)).toEqual(['s@one 0', 's@two 1']);
});

const dataset = (digest) => ({ dataset: { id: 'd', visibility: 'public', digest } });

test.for([
  [{}, { task: 'solution' }, /The task is exercise in one, and solution in two/],
  [dataset('sha256:1'), dataset('sha256:2'), /digest of the dataset is sha256:1 in one.*--reuse two/s],
  [{}, { evaluator: { evaluator: { name: 'checks', version: '2' } } }, /version 1.*version 2.*evaluate two --amend/s],
  [{}, { evaluator: { parameters: { skip: ['no-leak'] } } }, /skip of checks is not set in one, and \["no-leak"\]/],
  [withSolver({ model: 'a' }), withSolver({ model: 'b' }), /solver.model of checks is "a" in one, and "b" in two/],
  [{}, withSolver({ model: 'b', samples: 3 }), /:\n {2}- The parameter solver.model [^\n]*\nTo judge/],
  [
    { evaluator: { evaluator: null } },
    { evaluator: { evaluator: null, files: { 'judge.sh': 'x' } } },
    /The digest of the program e/,
  ],
])('studies in which a success means something else are refused (%#)', ([first, second, reason]) => {
  expect(() => combineStudies([named('one', { a: 'S' }, first), named('two', { b: 'S' }, second)])).toThrow(reason);
});

test('other cases are refused, and the study that fits no other is the one to judge again', () => {
  const [one, two] = [named('one', { a: 'S S' }), named('two', { b: 'S S S' })];
  two.plan.cases[0].digest = 'other';
  expect(() => combineStudies([one, two])).toThrow(/Only two has 1 case \(c2\).*content of 1 case \(c0\) differs/s);
  const odd = named('a-odd', { c: 'S S' }, { evaluator: { parameters: { seed: 2 } } });
  expect(() => combineStudies([one, odd, named('three', { d: 'S S' })])).toThrow('To judge out/a-odd again');
});

test('where a solver is, the order of a list and the id of a built-in make no other evaluator', () => {
  const one = named(
    'one',
    { a: 'S' },
    withSolver({ model: 'm', batch: './x', cache: true }, { skip: ['p', 'q'], time_limit: '1m' }),
  );
  const { evaluator } = withSolver(
    { model: 'm', base_url: 'http://127.0.0.1:1', max_retries: 9 },
    { skip: ['q', 'p'], time_limit: '60s' },
  );
  const two = named(
    'two',
    { b: 'S' },
    { evaluator: { ...evaluator, id: 'mine' }, identity: { toolchains: { bun: '2' } } },
  );
  expect(table(one, two)).toEqual(['a 1/1', 'b 1/1']);
  expect(caveat('tools', one, two)).toContain('different versions of bun');
});

test('other limits are refused only if the tighter one stopped an attempt', () => {
  const [tight, loose] = [named('tight', { a: 'S f' }, { limits: { wall_time_ms: 5 } }), named('loose', { b: 'S S' })];
  expect(caveat('limits', tight, loose)).toContain('wall_time_ms');
  Object.assign(tight.attempts[1], { outcome: 'over_limit', reason: 'wall_time' });
  expect(() => combineStudies([tight, loose])).toThrow(
    'is 5 in tight, where it stopped 1 attempt, and not set in loose',
  );
});

test('under different salts, a published digest shows the cases to be the same; without one, a caveat says so', () => {
  const salted = (digest) =>
    ['one', 'two'].map((run) => {
      const study = named(run, { [run]: 'S S' }, dataset(digest));
      for (const each of study.plan.cases) each.digest += run;
      return { ...study, kind: 'release', saltId: run, publicFields: (id) => ({ id, brief: id }) };
    });
  expect(caveat('unchecked', ...salted('sha256:1'))).toBeUndefined();
  expect(caveat('unchecked', ...salted())).toContain('could not be compared');
  const [one, two] = salted();
  expect(() => combineStudies([one, { ...two, publicFields: (id) => ({ id, brief: 'x' }) }])).toThrow('content of 2');
});
