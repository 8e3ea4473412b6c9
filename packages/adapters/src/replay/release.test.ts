import { join } from 'node:path';
import { ROOT, read, readAll, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { replayAdapter } from './replay.ts';

const folder = join(ROOT, 'apps/cli/test/fixtures/format-1/releases');
const cases = read(folder, 'main/cases.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

async function replay(attempt, changes = {}) {
  const [id, system, repetition] = attempt.split('.');
  const request = {
    task: 'exercise',
    parameters: { from: 'main', system },
    case: { ...cases.find((each) => each.id === id), ...changes },
    repetition: Number(repetition),
    output_dir: scratch(),
  };
  const { status } = await replayAdapter.generate(request, { folder });
  return `${status} ${Object.keys(readAll(request.output_dir)).length}`;
}

test.for([
  ['sum.steady.1', 'completed 5'],
  ['max.flaky.2', 'completed 5'],
  ['loops/é.flaky.2', 'completed 1'],
  ['max.steady.2', 'failed 0'],
  ['sum.flaky.2', 'failed 0'],
  ['loops/é.flaky.1', 'abstained 0'],
  ['sum.late.2', 'infrastructure_error 0'],
  ['sum.steady.3', 'infrastructure_error 0'],
])('the attempt %s of a release is replayed as %s files', async ([attempt, ending]) => {
  expect(await replay(attempt)).toBe(ending);
});

test('an answer to another brief is a missing result', async () => {
  expect(await replay('sum.steady.1', { brief: 'Another' })).toBe('infrastructure_error 0');
});

test.for([
  [{ from: 'main' }, /needs the parameter system/],
  [{ from: 'main', system: 'stedy' }, /Did you mean "steady"/],
  [{ from: 'restricted', system: 'steady' }, /withholds its candidates/],
  [{ from: '.', system: 'steady' }, /is not a release/],
])('%j is refused before a run starts', ([parameters, words]) => {
  const [{ message, suggestion }] = replayAdapter.review(parameters, 'exercise', folder);
  expect(`${message} ${suggestion}`).toMatch(words);
});
