import { parseJson, valueAt } from '@exgen/files';
import { ExgenError, type Harness } from '@exgen/protocol';
import { z } from 'zod';
import { type DatasetFormat, type Fields, formatSource, isText, parseFields } from '../format.ts';
import { everyPair, isNumber, isSameToken, tokensOf } from '../tokens.ts';
import { unpackText } from './packed.ts';

export const PRELUDE = formatSource('livecodebench/prelude.py');

const FIELDS = ['public_test_cases', 'private_test_cases'];
const HARNESS: Harness = { prelude: PRELUDE, hasNumpy: true, timeLimitMs: 6000, exactResults: true, isRightOutput };

const ROLE =
  'You are an expert Python programmer. You will be given a question (problem specification) and will generate a correct Python program that matches the specification and passes all tests.';
const WITH_STARTER =
  'You will use the following starter code to write the solution to the problem and enclose your code within delimiters.';
const WITH_STDIN =
  'Read the inputs from stdin solve the problem and write the answer to stdout (do not directly test on the sample inputs). Enclose your code within delimiters as follows. Ensure that when the python program runs, it reads the inputs, runs the algorithm and writes output to STDOUT.';

const Test = z.object({ input: z.string(), output: z.string(), testtype: z.string().optional() });

export const liveCodeBench: DatasetFormat = {
  id: 'livecodebench',
  name: 'LiveCodeBench',
  detect: (row) => FIELDS.some((field) => field in row),
  idFields: ['question_id'],
  testFields: FIELDS,
  solutionFields: [],
  dateField: 'contest_date',
  toCase: (row) => ({ brief: row.question_content, starter: row.starter_code }),
  usualPrompt: ({ brief, starter }) =>
    [
      ROLE,
      `### Question:\n${brief}`,
      `### Format: ${starter ? WITH_STARTER : WITH_STDIN}\n\`\`\`python\n${starter ?? '# YOUR CODE HERE'}\n\`\`\``,
      '### Answer: (use the provided format with backticks)\n\n',
    ].join('\n\n'),
  tests(row) {
    const tests = FIELDS.flatMap((field) => readTests(row, field));
    const name = valueAt(typeof row.metadata === 'string' ? parseJson(row.metadata) : row.metadata, ['func_name']);
    if (!isText(name) && tests.some(({ testtype }) => testtype === 'functional'))
      throw new ExgenError('input', 'Its tests call a function, and its "metadata" has no func_name.');
    if (!isText(name)) return { style: 'stdin', tests, ...HARNESS };
    const calls = tests.map(({ input, output }) => ({
      args: `[${input.trim().split('\n').join(',')}]`,
      accepted: [output],
    }));
    return { style: 'call', function: name, tests: calls, ...HARNESS };
  },
  references: () => [],
};

function readTests(row: Fields, field: string): z.infer<typeof Test>[] {
  const given = row[field] || [];
  const list = typeof given === 'string' ? parseJson(/^\s*\[/.test(given) ? given : (unpackText(given) ?? '')) : given;
  if (list === undefined)
    throw new ExgenError('input', `Its ${field} is neither JSON nor a packed string of JSON. exgen unpickles nothing.`);
  return parseFields(z.object({ [field]: z.array(Test) }), { [field]: list })[field] ?? [];
}

/** Line by line, without the white space around each. A line of nothing but numbers may spell them otherwise. */
function isRightOutput(output: string, answer: string): boolean {
  const linesOf = (text: string): string[] => text.trim().split('\n');
  const isSame = (token: string, right: string): boolean =>
    isNumber(right) && isSameToken(token, right, (got, wanted) => got === wanted);
  return everyPair(
    linesOf(output),
    linesOf(answer),
    (line, right) => line.trim() === right.trim() || everyPair(tokensOf(line), tokensOf(right), isSame),
  );
}
