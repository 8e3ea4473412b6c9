import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatProblem } from '@exgen/protocol';
import { read, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { caseLabel, datasetFiles, loadDataset, readSamples } from './index.ts';

function load(files, options = {}) {
  const [folder, problems] = [scratch(files), []];
  const dataset = loadDataset({ path: join(folder, Object.keys(files)[0]), ...options }, problems);
  return { ...dataset, problems: problems.map((problem) => formatProblem(problem).replace(`${folder}/`, '')) };
}

const CASES = [
  {
    id: '007',
    brief: 'Café, first',
    tags: ['a', 'b'],
    labels: { level: '1' },
    demands: { min_tests: 5 },
    note: 'kept',
  },
  { id: '8', brief: 'Second' },
];
const LINES = `${JSON.stringify(CASES[0])}\n\n{"id": 8, "brief": "Second", "title": null}\n`;

test.for([
  [
    'd.yaml',
    'cases:\n- { id: 007, brief: "Café, first", tags: [a, b], labels: { level: 1 }, demands: { min_tests: 5 }, note: kept }\n- { id: 8, brief: Second }\n',
  ],
  ['d.json', JSON.stringify(CASES)],
  ['d.jsonl', LINES],
  ['d.jsonl.gz', gzipSync(LINES)],
  ['d.csv', 'id,brief,tags,labels.level,demands.min_tests,note\n007,"Café, first","a, b",1,5,kept\n8,Second,,,,\n'],
  [
    'd.CSV',
    Buffer.from(
      'Briefs\r\nID;Brief;Tags;Labels.Level;Demands.Min Tests;Note\r\n007;Caf\xe9, first;a|b;1;5.0;kept\r\n\r\n8;Second\r\n',
      'latin1',
    ),
    'windows-1252',
  ],
])('%s gives the same cases', ([name, content, encoding]) => {
  expect(load({ [name]: content }, { encoding })).toEqual({
    info: { id: 'd', visibility: 'public' },
    cases: CASES,
    problems: [],
  });
});

test("a version stays as it was typed, and a brief may be a file's", () => {
  const { info, cases } = load({
    'd.yaml': 'id: p\nversion: 1.10\ncases: [{ id: a, brief: ./b/a.md }]',
    'b/a.md': '\ufeffOne\r\nTwo\r\n',
  });
  expect([info.version, cases[0].brief]).toEqual(['1.10', 'One\nTwo\n']);
});

test('the encoding also serves the files that cases name, and garbles none that is UTF-8', () => {
  const cyrillic = Buffer.from('f6e8eaeb', 'hex');
  const table = Buffer.concat([Buffer.from('id,brief\na,./a.md\nb,./b.md\nc,'), cyrillic]);
  const files = { 'd.csv': table, 'a.md': cyrillic, 'b.md': 'цикл' };
  expect(load(files, { encoding: 'windows-1251' }).cases.map(({ brief }) => brief)).toEqual(Array(3).fill('цикл'));
  expect(load(files).problems).toEqual([expect.stringContaining('d.csv:4: The file is not UTF-8')]);
  expect(load({ ...files, 'd.csv': 'id,brief\na,./a.md' }).problems).toEqual([
    expect.stringContaining('d.csv:2: The brief ./a.md:1: The file is not UTF-8'),
  ]);
});

test('a brief that is not UTF-8 gets no advice that would garble its table', () => {
  const files = { 'd.csv': 'id,title,brief\na,Grüße,./a.md', 'a.md': Buffer.from('Grüße', 'latin1') };
  expect(load(files, { encodingAdvice: () => 'name it' }).problems).toEqual([
    expect.stringMatching(/Save it as UTF-8\.$/),
  ]);
});

test('columns are mapped, and limit takes the first cases', () => {
  const options = { limit: 1, columns: { id: 'task_id', brief: 'Prompt', 'labels.level': 'lvl' } };
  const expected = [{ id: 'HumanEval/0', brief: 'p', labels: { level: 'x' } }];
  expect(
    load({ 'd.jsonl': '{"task_id":"HumanEval/0","Prompt":"p","lvl":"x"}\n{"task_id":"next"}' }, options).cases,
  ).toEqual(expected);
  expect(load({ 'd.csv': 'Task ID,prompt,LVL\nHumanEval/0,p,x\n' }, options).cases).toEqual(expected);
});

test('numbers stay as they were typed under any name', () => {
  const path = join(scratch({ 'd.yaml': '- { task_id: 007, brief: b, lvl: 1.10, labels.x: 1e3, code: c }' }), 'd.yaml');
  const idAndLabels = (columns, task) => {
    const [{ id, labels }] = loadDataset({ path, columns }, [], { task }).cases;
    return [id, labels];
  };
  expect(idAndLabels({ id: 'task_id', 'labels.y': 'lvl' })).toEqual(['007', { x: '1e3', y: '1.10' }]);
  expect(idAndLabels({}, 'solution')).toEqual(['007', { x: '1e3' }]);
  expect(readSamples({ path }).of('007')).toEqual([{ program: 'c' }]);
});

test.for([
  ['NFC', 'NFD'],
  ['NFD', 'NFC'],
])('a brief that is named in %s is found, and sealed, under a name in %s', ([named, saved]) => {
  const brief = 'mes brèves/été.md';
  const files = { 'd.csv': `id,brief\na,./${brief.normalize(named)}`, [brief.normalize(saved)]: 'Text' };
  const folder = scratch(files);
  expect(load(files).cases).toEqual([{ id: 'a', brief: 'Text' }]);
  expect(datasetFiles({ path: join(folder, 'd.csv') }).map((file) => read(folder, file))).toEqual(Object.values(files));
});

test('what is valid, but hardly meant, gets one warning', () => {
  const rows = ['a', 'b'].map((id) => `- { id: ${id}, Language: c, brief: .\\briefs\\a.md }`);
  const folder = scratch({ 'd.yaml': ['visibilty: restricted', 'cases:', ...rows].join('\n'), 'briefs/a.md': 'Text' });
  const warnings = [];
  loadDataset({ path: join(folder, 'd.yaml') }, [], { warnings });
  expect(warnings.map(({ line, message }) => `${line} ${message}`)).toEqual([
    '1 The key visibilty means nothing to exgen.',
    '3 The key Language means nothing to exgen.',
    '3 This brief is the name of a file, and systems would get only that name.',
  ]);
});

test('every mistake comes at once, with its line', () => {
  const yaml =
    'cases:\n- { id: a, brief: x }\n- { id: A, brief: x }\n- { id: b, breif: x }\n- id: c\n  brief: ./gone.md\n- { id: d, brief: ./../x.md }\n- { id: e, brief: x, tags: 3 }\n';
  expect(load({ 'd.yaml': yaml }).problems.toSorted()).toEqual([
    'd.yaml:3: The case id "A" is already used on line 2. Ids must differ by more than letter case.',
    'd.yaml:4: This case has no brief. Did you mean "brief" for "breif"?',
    'd.yaml:6: The brief ./gone.md: There is no such file. Check the path.',
    "d.yaml:7: The brief ./../x.md: It is outside the dataset's folder. Move it in.",
    'd.yaml:8: cases[5].tags is 3. Write a list.',
  ]);
});

test.for([
  ['d.jsonl', '{"id":"a","brief":"x"}\n{"id":', 'd.jsonl:2: This line is not a JSON object.'],
  ['d.jsonl', '\n{"id":"a","brief":"x","id":"b"}', 'd.jsonl:2: The key "id" is given twice.'],
  ['d.json', '[{"id":7,"brief":"x"},\n{"id":"7","brief":"x"}]', 'd.json:2: The case id "7" is already used on line 1.'],
  ['d.csv', 'id,brief\né,x\nE\u0301,x', 'is already used on line 2.'],
  ['d.yaml', 'cases: []', 'It has no case.'],
  ['d.yaml', '', 'There is no list of cases.'],
  ['d.csv', 'name,text\n', 'No header row names the columns id and brief.'],
  ['d.xlsx', 'x', 'Its extension is unknown.'],
])('%s with %j is refused', ([name, content, message]) => {
  expect(load({ [name]: content })).toEqual({ problems: [expect.stringContaining(message)] });
});

test('a stratum may name a label, an extension or a plain field', () => {
  const each = { labels: { a: 'x' }, extensions: { b: 2 }, language: 'java', tags: [] };
  expect(['a', 'b', 'extensions.b', 'language', 'tags', 'constructor'].map((name) => caseLabel(each, name))).toEqual([
    'x',
    '2',
    '2',
    'java',
    undefined,
    undefined,
  ]);
});

test.for([
  ['d.csv', (key, value) => `id,brief,${key}\na,A,\nb,B,${value}\n`],
  ['d.jsonl', (key, value) => `{"id":"a","brief":"A"}\n${JSON.stringify({ id: 'b', brief: 'B', [key]: value })}\n`],
  ['d.yaml', (key, value) => `- { id: a, brief: A, visibility: }\n- { id: b, brief: B, ${key}: ${value} }\n`],
])('a case of %s has a visibility, whose key and value must be spelt right', ([file, text]) => {
  const loadWith = (key, value, options) => load({ [file]: text(key, value) }, options);
  expect(loadWith('visibility', 'sealed').cases.map(({ visibility }) => visibility)).toEqual([undefined, 'sealed']);
  expect(loadWith('access', 'sealed', { columns: { visibility: 'access' } }).cases[1].visibility).toBe('sealed');
  expect(loadWith('visibility', 'private').problems).toEqual([expect.stringContaining('restricted')]);
  expect(loadWith('visiblity', 'restricted').problems).toEqual([expect.stringContaining('Did you mean "visibility"')]);
  expect(loadWith('labels.visibility', 'restricted').cases[1].visibility).toBe('restricted');
  expect(loadWith('labels.visibility', 'private').cases[1].visibility).toBeUndefined();
  expect(loadWith('feasibility', 'high').problems).toEqual([]);
});
