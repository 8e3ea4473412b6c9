import { side } from '@exgen/testing/results';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { attemptsCsvPieces, buildReport, estimateMean, exportedRows, listMetrics, toLatex } from './index.ts';
import { criticalT } from './statistics/means.ts';
import { countRate } from './statistics/rate.ts';
import { seededRandom } from './statistics/simulation.ts';

test("Student's quantiles are those of the tables", () => {
  expect([1, 2, 5, 10, 59].map((freedom) => criticalT(0.95, freedom).toFixed(4))).toEqual(
    '12.7062 4.3027 2.5706 2.2281 2.0010'.split(' '),
  );
});

test('repeating the attempts of each case does not narrow the interval of a mean', () => {
  // The mean of 1, 2 and 6 is 3, and its standard error √(7/3).
  const half = 4.302652729749 * Math.sqrt(7 / 3);
  for (const copies of [1, 4])
    expect(
      estimateMean(
        [1, 2, 6].map((value) => Array(copies).fill(value)),
        0.95,
      ),
    ).toEqual({
      ...{ attempts: 3 * copies, cases: 3, mean: 3 },
      ...{ low: expect.closeTo(3 - half, 8), high: expect.closeTo(3 + half, 8) },
    });
  expect([[[1, 2]], [[0.1], [0.1], [0.1]]].map((byCase) => estimateMean(byCase, 0.95).low)).toEqual([null, null]);
});

test('a mean of yes and no has the interval of a rate', () => {
  const { low, high } = countRate([2, 1, 0, 2], 2, 0.95);
  const byCase = ['11', '10', '00', '11'].map((answers) => [...answers].map(Number));
  expect(estimateMean(byCase, 0.95, [0, 1])).toMatchObject({ low: expect.closeTo(low), high: expect.closeTo(high) });
});

test.for([undefined, [1, 5]])('the interval covers the mean of 12 unequal cases, on the scale %j', (scale) => {
  const random = seededRandom(5);
  const drawCase = (level = 1 + 3 * random()) => Array.from({ length: 1 + 3 * random() }, () => level + random());
  const studies = Array.from({ length: 1000 }, () =>
    estimateMean(
      Array.from({ length: 12 }, () => drawCase()),
      0.95,
      scale,
    ),
  );
  expect(studies.filter(({ low, high }) => low < 3 && high > 3).length).toBeGreaterThan(925);
});

function measured() {
  const study = side({ a: 'S x S', b: 'S f f' }, { strata: ['=1+1', 'easy'] });
  for (const [at, row] of study.evaluations.entries()) row.metrics = { tests: [1, 2, 6][at % 3], mutation_score: 1 };
  const checks = ['fail', 'pass'].map((status) => ({ id: 'constructor', status }));
  study.evaluations.push({ ...study.evaluations[1], evaluator: 'style', checks, metrics: { '@x': true } });
  return study;
}

test("the table of metrics has each system's mean over the attempts that have one", () => {
  const study = measured();
  const [table] = buildReport(study.summary, ['metrics'], {
    metrics: listMetrics([{ side: study }], study.summary),
  }).tables;
  expect(table.rows.map((row) => row.join(' '))).toEqual([
    'mutation_score a 3 3 100.0% 43.9% to 100.0%',
    'mutation_score b 1 1 100.0% none',
    'style/@x a 1 1 100.0% none',
    'tests a 3 3 3.00 0.00 to 9.57',
    'tests b 1 1 1.00 none',
  ]);
});

test('in LaTeX, a table that is longer than a page goes on in another float', () => {
  const metrics = Array.from({ length: 40 }, (_, at) => ({
    name: `m_${at}`,
    system: 'a',
    ...estimateMean([[at]], 0.95),
  }));
  const latex = toLatex(buildReport(measured().summary, ['metrics'], { metrics }));
  expect(latex).toMatch(/tab:study-metrics\}.*m\\_19 .*Metrics, continued.*tab:study-metrics-2\}.*m\\_20 .*m\\_39 /s);
});

test('an export has a column for each label, verdict, check and metric, and no formula', () => {
  const [header, ...rows] = parse([...attemptsCsvPieces(exportedRows(measured()))].join(''));
  const added = [header, rows[0], rows[2], rows[3]].map((row) => row.slice(header.indexOf('label.level')).join());
  expect(added).toEqual([
    'label.level,verdict.e,verdict.style,check.x,check.style/constructor,metric.tests,metric.mutation_score,metric.style/@x',
    "'=1+1,accepted,,,,1,1,",
    'easy,rejected,rejected,fail,fail,2,1,true',
    'easy,,,,,,,',
  ]);
});

test("an export has every stratum, also one that is no label, such as the case's language", () => {
  const [row] = exportedRows({ ...side({ s: 'S' }, { strata: ['easy'] }), labels: () => ({ topic: 'loops' }) });
  expect(row.labels).toEqual({ topic: 'loops', level: 'easy' });
});
