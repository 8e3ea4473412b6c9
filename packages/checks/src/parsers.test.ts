import { EXERCISE, tree } from '@test/files';
import { textsOf } from '@test/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHECK_IDS, ChecksParameters, checkExercise } from './evaluator.ts';
import { inferrer } from './examples-hold/read/inferred.ts';
import { piecesOf } from './examples-hold/read/pieces.ts';
import { samplesIn } from './examples-hold/read/samples.ts';
import { examplesIn } from './examples-hold/read/statement.ts';
import { readObservation } from './examples-hold/run/observation.ts';
import { scriptsOf } from './examples-hold/scripts.ts';
import { matchPrinted, matchValue } from './examples-hold/values/claimed.ts';
import { wholeValue } from './examples-hold/values/value.ts';

const RUNS = { seed: 1, numRuns: 150 };
const VALUES = '[¦]¦(¦)¦{¦}¦, ¦: ¦"¦\'¦1¦-2.5¦0x¦e9¦...¦None¦true¦a¦List.of¦new int[]¦=';
const STATEMENTS = textsOf(
  `${VALUES}¦\`¦\`double(1)\`¦double(¦ returns ¦ should ¦ raises ¦Error¦ -> ¦\n\`\`\`\n¦\n>>> ¦\n\n¦ // ¦ # ¦\n# Example\n¦\nInput: ¦\nOutput: ¦ | ¦\n|-|-|\n¦\n- ¦*¦<pre>¦<table><tr><td>¦&lt;¦TODO¦ here`,
);
const READING = { canSay: () => false };

test.for([
  ['python', '.py'],
  ['javascript', '.js'],
  ['java', '.java'],
  ['c', '.c'],
])("%s: whatever a statement holds, its examples lie on the statement's lines", async ([language, extension]) => {
  const callables = [{ name: 'double', parameters: [{ name: 'n', type: 'int[]' }], givesValue: true }];
  const solution = { language, extension, callables, names: new Set(['double']), source: '' };
  const property = fc.asyncProperty(STATEMENTS, async (statement) => {
    const pieces = piecesOf(statement);
    const scripts = await scriptsOf(examplesIn(pieces, solution, inferrer(solution, statement, [])), solution);
    for (const { line } of [...scripts.flatMap(({ steps }) => steps), ...samplesIn(pieces)])
      expect(line).toSatisfy((number) => number >= 1 && number <= statement.split('\n').length);
  });
  await fc.assert(property, RUNS);
});

const ONLY_READING = ChecksParameters.parse({
  skip: CHECK_IDS.filter((id) => !['complete', 'no-leak', 'consistent', 'meets-brief'].includes(id)),
});
const checkUnrun = (files) =>
  checkExercise(
    tree({ ...EXERCISE, ...files }),
    { id: 'a', brief: 'b', demands: { forbids: ['recursion'] } },
    ONLY_READING,
    { isolation: 'none' },
  );

test('the checks that run nothing give a verdict on any statement and any code', async () => {
  const code = textsOf(`${VALUES}¦export ¦function double(n) {¦return ¦class A {¦const ¦=>¦;¦.¦// TODO¦/*¦*/¦\``);
  const property = fc.asyncProperty(STATEMENTS, code, code, async (statement, starter, solution) => {
    const files = { 'statement.md': statement, 'starter/double.js': starter, 'solution/double.js': solution };
    expect((await checkUnrun(files)).verdict).toMatch(/^(accepted|rejected)$/);
  });
  await fc.assert(property, { ...RUNS, numRuns: 60 });
});

test('a value that is written as JSON matches what a runner reports of it, and not a longer list', async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.constant(null), fc.boolean(), fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })),
      fc.stringMatching(/^[\w ,:"'\\[\]{}é]{0,8}$/),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
  }));
  const given = (data) => readObservation(`observed 0 ${JSON.stringify({ printed: '', value: data })}`)[1].value;
  const property = fc.property(value, (data) => {
    const claim = { kind: 'result', text: JSON.stringify(data), form: 'exact', trust: 'sure' };
    expect(matchValue(claim, given(data), READING)).toBe('same');
    expect(matchValue(claim, given([data, data, 0, 0]), READING)).not.toBe('same');
  });
  await fc.assert(property, RUNS);
});

test('any claim can be held against any value and any output, and it holds of its own text', async () => {
  const property = fc.property(textsOf(VALUES), textsOf(VALUES), (text, other) => {
    const claim = { kind: 'result', text, form: 'marked', trust: 'sure' };
    const matches = [
      matchPrinted(claim, other, READING),
      matchValue(claim, wholeValue(`[${other}]`) ?? { kind: 'none' }, READING),
    ];
    expect(['same', 'unread', 'unsure', 'unlike', 'differs']).toEqual(expect.arrayContaining(matches));
    expect(matchPrinted(claim, text, READING)).toBe('same');
  });
  await fc.assert(property, RUNS);
});

const doubling = (expression) => ({
  'solution/double.js': `export function double(n) {\n  return ${expression};\n}\n`,
});

test('source that is nested too deeply to be read is an error, and is not passed over', async () => {
  expect(await checkUnrun(doubling(`n${' + n'.repeat(13_000)}`))).toMatchObject({
    verdict: 'error',
    message: expect.stringContaining('double.js is nested more than 12,000 levels deep'),
  });
});

test('padding switches off no check, and a large file that the student is given does no harm', async () => {
  const padding = ' '.repeat(2 ** 18);
  expect(await checkUnrun(doubling(`2 * n${padding}`))).toMatchObject({
    verdict: 'error',
    message: expect.stringContaining('solution/double.js is larger than 256 KiB'),
  });
  const table = `export const table = [];${padding}`;
  expect((await checkUnrun({ 'solution/table.js': table, 'starter/table.js': table })).verdict).toBe('accepted');
});
