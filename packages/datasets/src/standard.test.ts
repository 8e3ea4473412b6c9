import { PACKAGE_ROOT } from '@exgen/files';
import { read, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { caseLabel } from './case.ts';
import { loadDataset } from './dataset.ts';
import { findStandard } from './standard.ts';

const [CASES, DATASHEET] = ['packages/datasets/standard/core-1.yaml', 'docs/core-1.md'];
const CORE = { path: 'exgen:core-1' };
const datasheet = read(PACKAGE_ROOT, DATASHEET);

test('core-1 has the digest and the composition that its datasheet states', () => {
  const warnings = [];
  const { info, cases } = loadDataset(CORE, [], { warnings });
  expect([info.id, cases.length, warnings]).toEqual(['exgen:core-1', 60, []]);
  expect(datasheet).toContain(info.digest);
  for (const label of ['language', 'level', 'kind', 'area', 'topic', 'rules', 'written_in']) {
    const counts = [...Map.groupBy(cases, (each) => caseLabel(each, label))].map(
      ([value, own]) => `\`${value}\` ${own.length}`,
    );
    const row = datasheet.split('\n').find((line) => line.startsWith(`| \`${label}\` |`));
    expect(row.match(/`[\w-]+` \d+/g).sort()).toEqual(counts.sort());
  }
  for (const { brief, labels, demands } of cases) {
    expect(demands.kind).toBe(['debugging', 'refactoring'].find((kind) => kind === labels.kind));
    if (demands.min_tests) expect(brief).toMatch(new RegExp(`(at\\s+least|至少提供)\\s+${demands.min_tests}\\s`, 'i'));
  }
});

test('a changed word is refused, and other line endings are not', () => {
  const text = read(PACKAGE_ROOT, CASES);
  const find = (cases) => () => findStandard(CORE, 'exercise', scratch({ [CASES]: cases, [DATASHEET]: datasheet }));
  expect(find(text.replace('Week 3', 'Week 4'))).toThrow(/exgen:core-1 has been changed: its digest is sha256:/);
  expect(find(text.replace('min_tests: 8', 'min_tests: 7'))).toThrow(/has been changed/);
  expect(find(text.replaceAll('\n', '\r\n'))).not.toThrow();
});

test('a limit takes the first cases', () => {
  expect(loadDataset({ ...CORE, limit: 2 }, []).cases.map(({ id }) => id)).toEqual(['hailstone', 'prepaid-card']);
});

test.for([
  [{ path: 'exgen:core-2' }, 'exercise', 'no such dataset. It has exgen:core-1'],
  [{ path: 'exgen:../core-1' }, 'exercise', 'no such dataset'],
  [CORE, 'solution', 'for the task "exercise"'],
  [{ ...CORE, columns: { brief: 'title' } }, 'exercise', 'takes no "columns"'],
])('%j for the task %s is refused', ([source, task, message]) => {
  const problems = [];
  expect(loadDataset(source, problems, { task })).toBeUndefined();
  expect(problems).toMatchObject([{ file: source.path, message: expect.stringContaining(message) }]);
});

test('a copy cannot claim the digest, which would have a release publish its private fields', () => {
  const folder = scratch({ 'd.yaml': `digest: sha256:${'0'.repeat(64)}\n${read(PACKAGE_ROOT, CASES)}` });
  expect(loadDataset({ path: `${folder}/d.yaml` }, []).info).not.toHaveProperty('digest');
});
