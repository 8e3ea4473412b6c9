import { side } from '@exgen/testing/results';
import { parse } from 'csv-parse/sync';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { buildReport, toLatex, toMarkdown, toReportCsv } from '../index.ts';

const ODD = '=1+1 [a](b) *c* _d_ x_y `e` <f> |&amp; $g$ ~~h~~ \\input{i} #5% ^ -- "j"';
const { summary } = side(
  { weak_one: 'Sx xy f-', strong: 'SS SS Sx' },
  { strata: [`${ODD}\n\u001b`, 'easy'], usage: { model_calls: 1, total_tokens: 1000, cost: 0.5 }, illustrative: true },
);
const gridOf = (name, of = summary) => buildReport(of, [name]).tables.flatMap(({ header, rows }) => [header, ...rows]);

test('the tables hold the figures', () => {
  expect(gridOf('rates').map((row) => row.toSpliced(3, 1))).toEqual([
    ['System', 'Successes', 'Rate', 'First try', 'Missing', 'At most'],
    ['strong', '5/6', '83.3%', '83.3%', '0', '83.3%'],
    ['weak_one', '1/6', '16.7%', '16.7%', '1', '33.3%'],
  ]);
  // Three cases differ, all one way: p = 2 / 2^3.
  expect(gridOf('contrasts')[1].toSpliced(4, 1)).toEqual(['weak_one', 'strong', 'unclear', '-66.7', '0.250']);
  expect(gridOf('scores')[2]).toEqual(['weak_one', '41.7%', '16.7%', '33.3%']);
  expect(gridOf('outcomes').join(' ')).toBe(
    'Outcome,strong,weak_one success,5,1 rejected,1,3 failed,0,1 infrastructure_error,0,1',
  );
  expect(gridOf('failures').join(' ')).toBe('Check,strong,weak_one x,1,2 y,0,1');
  expect(gridOf('strata').at(-1).slice(0, 4)).toEqual(['level: (none)', 'weak_one', '0/2', '0.0%']);
  expect(gridOf('time')[1]).toEqual(['strong', '1.5s', '2s', '9s', '1.8s']);
  expect(gridOf('tokens')[1]).toEqual(['strong', '1,000', '1,000', '6,000', '1,200', '6']);
  expect(gridOf('cost')[1]).toEqual(['strong', '3', '0.6']);
});

test.each([
  [1, 6, 'With 5 cases, this study cannot show any difference, however large: that takes at least 6.'],
  [2, 7, expect.stringContaining('at least 7 when corrected for 3 contrasts')],
])(
  'a study says when it is too small for %i system(s) that always fail to be told from one that never does',
  (weak, cases, note) => {
    const studyOf = (size) => {
      const all = (result) => Array(size).fill(result).join(' ');
      return side({ strong: all('S'), ...Object.fromEntries(['a', 'b'].slice(0, weak).map((id) => [id, all('x')])) })
        .summary;
    };
    const notesOf = (study) => buildReport(study, ['contrasts']).tables[0].notes;
    const [small, enough] = [studyOf(cases - 1), studyOf(cases)];
    expect([notesOf(small), small.contrasts.filter(({ better }) => better).length]).toEqual([
      [note, expect.stringContaining('A claim needs both')],
      0,
    ]);
    expect([notesOf(enough), enough.contrasts.filter(({ better }) => better).length]).toEqual([[], weak]);
  },
);

test('what is unknown is not shown as 0, and a partial sum says so', () => {
  const time = { known: 1, median: 1000, p90: 1000, total: 1000, per_success: null };
  const [first, second] = summary.systems;
  const partial = {
    ...summary,
    systems: [
      { ...first, time },
      { ...second, time: null, successes: 0 },
    ],
  };
  expect(gridOf('time', partial).slice(1)).toEqual([
    ['strong', '1s', '1s', '≥1s', 'unknown'],
    ['weak_one', 'unknown', 'unknown', 'unknown', 'no success'],
  ]);
  expect(buildReport(partial, ['time']).tables[0].notes).toEqual([expect.stringContaining('the 1 of its 6 attempts')]);
});

test('tables are chosen by name, and those without figures are left out', () => {
  const { tables, empty } = buildReport(side({ s: 'f f' }).summary);
  expect([tables.map(({ name }) => name).join(' '), empty.join(' ')]).toEqual([
    'rates outcomes time',
    'contrasts studies evaluators scores pass-at-k failures strata metrics ratings tokens cost solver',
  ]);
  expect(buildReport(summary, ['cost', 'rates', 'cost']).tables.map(({ name }) => name)).toEqual(['cost', 'rates']);
  expect(() => buildReport(summary, ['rate'])).toThrow('Did you mean "rates"?');
});

test('each caption carries the caveats that bear on it', () => {
  const { tables } = buildReport({ ...summary, isolation: 'none' });
  expect(tables).toHaveLength(9);
  for (const { caption } of tables)
    expect(caption).toMatch(/Illustrative data.*without a sandbox.*results are missing/);
});

test('a Markdown parser reads every cell and note back as plain text', () => {
  const report = buildReport(summary);
  report.tables[0].notes = ['1. a model', '- another', '+ a third'];
  const { children } = unified().use(remarkParse).use(remarkGfm).parse(toMarkdown(report));
  const textOf = (node) => node.children.map((each) => (each.type === 'text' ? each.value : each.type)).join('');
  const of = (type) => children.filter((node) => node.type === type);
  expect(of('table').map((table) => table.children.map((row) => row.children.map(textOf)))).toEqual(
    report.tables.map(({ header, rows }) => [header, ...rows]),
  );
  expect(of('paragraph').map(textOf)).toEqual(report.tables.flatMap(({ caption, notes = [] }) => [caption, ...notes]));
  expect(of('list')[0].children).toHaveLength(report.caveats.length);
  expect(gridOf('strata').flat()).toContain(`level: ${ODD}`);
});

test('LaTeX is booktabs, with all text escaped', () => {
  const latex = toLatex(buildReport({ ...summary, id: 'a}%' }, ['strata', 'contrasts']));
  expect(latex).toContain(
    String.raw`level: =1+1 {[}a{]}(b) {*}c{*} \_d\_ x\_y \textasciigrave{}e\textasciigrave{} \textless{}f\textgreater{} \textbar{}\&amp; \$g\$ \textasciitilde{}\textasciitilde{}h\textasciitilde{}\textasciitilde{} \textbackslash{}input\{i\} \#5\% \textasciicircum{} -{}- \texttt{\char34}j\texttt{\char34} & strong & 2/2 & 100.0\% &`,
  );
  expect(latex).toMatch(
    /\{tab:a---contrasts\}.*\n.*\{@\{\}lllrrr@\{\}\}\n *\\toprule\n.*\n *\\midrule\n *weak\\_one & strong & unclear & \$-\$66\.7 /,
  );
  expect(latex.match(/measure no real system/g)).toHaveLength(1);
  expect(toLatex(buildReport(summary))).toMatch(/^[ -~\n]+$/);
});

test('the CSV is one table of unrounded figures, with formulas as text', () => {
  const rows = parse(toReportCsv(buildReport(summary)), { columns: true });
  const rowOf = (table, system) => rows.find((row) => row.table === table && row.system === system);
  expect(rowOf('rates', 'weak_one')).toMatchObject({
    rate: String(1 / 6),
    rate_if_missing_succeeded: String(2 / 6),
    difference: '',
    caveats: 'illustrative missing relevance meaning',
  });
  expect(rowOf('contrasts', 'weak_one')).toMatchObject({
    versus: 'strong',
    difference: String(1 / 6 - 5 / 6),
    better: '',
  });
  expect(rowOf('strata', 'strong').stratum).toMatch(/^'=1\+1 /);
  expect(rowOf('tokens', 'strong')).toMatchObject({
    total_tokens: '6000',
    input_tokens: '',
    per_success_tokens: '1200',
  });
  expect(toReportCsv(buildReport(summary, ['failures'])).split('\n', 2)).toEqual([
    'table,system,check,attempts,study,confidence,caveats',
    'failures,strong,x,1,study,0.95,illustrative missing relevance meaning',
  ]);
});
