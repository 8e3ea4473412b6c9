import { encodeText, type Tree, textOf } from '@exgen/files';
import { commonArgs, comparisonFor } from '@exgen/languages';
import type { ExerciseSettings } from '@exgen/protocol';
import type { CheckContext } from '../context.ts';
import { RUN_FAILURES } from '../findings.ts';
import type { Block } from '../statement/blocks.ts';
import type { ExampleResult } from './example.ts';
import { type IoSample, readSamples } from './read/samples.ts';

const MOST_SAMPLES = 30;
const CASE_FILE = /\.(?:in|ans|out)$/;
/** The marks of a format, or of something left out. They are data only if the tests have them too. */
const NOTATION = [/\.{3}|[…⋮]/, /<[a-z][\w ]*>/i, /\w ?= ?\S/, /,/, / \/ /, /[("]/, /[a-z]/i, /#|\/\//];

/** Runs the inputs that the statement of an io exercise shows, as tests. */
export async function runIoSamples(
  context: CheckContext,
  blocks: Block[],
  settings: ExerciseSettings,
  timeLimitMs: number,
): Promise<ExampleResult[]> {
  const { solution, tests } = context.bundle;
  const samples = readSamples(blocks).slice(0, MOST_SAMPLES);
  const args = commonArgs({ settings, tests });
  if (samples.length === 0 || !args) return [];
  const [inputs, answers] = [textsEndingIn(tests, /\.in$/), textsEndingIn(tests, /\.(?:ans|out)$/)];
  // No block can show whether its last line ends.
  const ending = answers.length > 0 && answers.every((text) => !text.endsWith('\n')) ? '' : '\n';
  const testId = ({ isBlock }: IoSample, index: number): string => `${isBlock ? 'block' : 'inline'}/${index}`;
  const cases = samples.flatMap(({ input, output }, index) =>
    ['block', 'inline'].flatMap((group): [string, Uint8Array][] => [
      [`${group}/${index}.in`, encodeText(input && `${input}\n`)],
      [`${group}/${index}.ans`, encodeText(output && output + ending)],
    ]),
  );
  const others = [...tests].filter(([path]) => !CASE_FILE.test(path));
  await using suite = await context.openWith(new Map([...others, ...cases]), {
    ...settings,
    framework: 'io',
    test_args: { '.': args },
    compare: sampleComparison(settings),
  });
  const runOnly = async (select: string[]) =>
    select.length > 0
      ? (await suite.run({ name: 'solution', files: solution, timeLimitMs, mostTimeouts: 2, select })).tests
      : [];
  const results = await runOnly(samples.map(testId));
  // A statement may indent a sample, or break the line after a prompt. Only an exact comparison rules that out.
  const failedBlocks = results.filter(({ id, status }) => status === 'failed' && id.startsWith('block/'));
  const isExact = comparisonFor(settings.compare, 'sample').space_sensitive;
  const byTokens = await runOnly(isExact ? [] : failedBlocks.map(({ id }) => id.replace('block', 'inline')));

  return samples.flatMap((sample, index): ExampleResult[] => {
    const { status, message = '' } = results.find(({ id }) => id === testId(sample, index)) ?? {};
    if (!status || status === 'unreported' || status === 'skipped') return [];
    if (status !== 'passed' && isPattern(sample, inputs, answers)) return [];
    const isFinished = status === 'passed' || status === 'failed';
    const differsInSpaces = byTokens.some((each) => each.id === `inline/${index}` && each.status === 'passed');
    const isSure = isFinished && !differsInSpaces && !mayBeDialogue(sample, answers);
    return [
      {
        line: sample.line,
        example: `the input ${JSON.stringify(sample.input)}`,
        said: `gives ${JSON.stringify(sample.output)}`,
        actual: `${isFinished ? 'prints something else' : RUN_FAILURES[status]}. ${message}`,
        match: status === 'passed' ? 'same' : isSure ? 'differs' : 'unsure',
      },
    ];
  });
}

function textsEndingIn(tests: Tree, ending: RegExp): string[] {
  return [...tests.keys()].filter((path) => ending.test(path)).map((path) => textOf(tests, path));
}

/** The exercise's own, but for the white space of a table or a sentence. */
function sampleComparison({ compare }: ExerciseSettings): ExerciseSettings['compare'] {
  const stated: Exclude<typeof compare, string> = typeof compare === 'object' ? compare : comparisonFor(compare, '');
  const { groups, checker, ...own } = { groups: undefined, checker: undefined, ...stated };
  const block = { ...own, ...(groups?.sample ?? {}) };
  return { ...own, checker, groups: { block, inline: { ...block, space_sensitive: false } } };
}

/** A sample that is unlike every test shows the format. */
function isPattern({ input, output }: IoSample, inputs: string[], answers: string[]): boolean {
  return hasNewMark(input, inputs, NOTATION) || hasNewMark(output, answers, NOTATION.slice(0, 2));
}

/** Its output is unlike every test's, or shows the input too, as a terminal does. */
function mayBeDialogue({ input, output }: IoSample, answers: string[]): boolean {
  const isEchoed = (line: string): boolean =>
    [': ', '? ', '> '].some((prompt) => `${output}\n`.includes(`${prompt}${line}\n`));
  return (/enter|\?/i.test(output) && input.split('\n').every(isEchoed)) || hasNewMark(output, answers, NOTATION);
}

function hasNewMark(text: string, known: string[], marks: RegExp[]): boolean {
  return marks.some((mark) => mark.test(text) && !known.some((each) => mark.test(each)));
}
