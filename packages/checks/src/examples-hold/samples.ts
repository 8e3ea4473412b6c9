import { encodeText, type Tree, textOf } from '@exgen/files';
import type { ExerciseSettings } from '@exgen/protocol';
import type { CheckContext } from '../context.ts';
import { BREAKDOWN_WORDS } from '../findings.ts';
import { type Outcome, type Trust, weakest } from './example.ts';
import type { Piece } from './read/pieces.ts';
import { type Sample, samplesIn } from './read/samples.ts';

const MOST_SAMPLES = 30;
const CASE_FILE = /\.(?:in|ans|out)$/;
/** The marks of a format, or of something left out. They are data only if the tests have them too. */
const NOTATION = [/\.{3}|[…⋮]/, /<[a-z][\w ]*>/i, /\w ?= ?\S/, /,/, / \/ /, /[("]/, /[a-z]/i, /#|\/\//];

/** Runs the inputs that the statement of an io exercise shows, as tests. */
export async function sampleOutcomes(
  context: CheckContext,
  pieces: Piece[],
  settings: ExerciseSettings,
  timeLimitMs: number,
): Promise<Outcome[]> {
  const { solution, tests } = context.bundle;
  const samples = samplesIn(pieces).slice(0, MOST_SAMPLES);
  if (samples.length === 0) return [];
  const [inputs, answers] = [textsOf(tests, /\.in$/), textsOf(tests, /\.(?:ans|out)$/)];
  // No block can show whether its last line ends.
  const ending = answers.length > 0 && answers.every((text) => !text.endsWith('\n')) ? '' : '\n';
  const idOf = ({ isBlock }: Sample, index: number): string => `${isBlock ? 'block' : 'inline'}/${index}`;
  const cases = samples.flatMap((sample, index): [string, Uint8Array][] => [
    [`${idOf(sample, index)}.in`, encodeText(sample.input && `${sample.input}\n`)],
    [`${idOf(sample, index)}.ans`, encodeText(sample.output && sample.output + ending)],
  ]);
  const others = [...tests].filter(([path]) => !CASE_FILE.test(path));
  await using suite = await context.openWith(new Map([...others, ...cases]), {
    ...settings,
    framework: 'io',
    compare: comparisonOf(settings),
  });
  const run = await suite.run({ name: 'solution', files: solution, timeLimitMs, mostTimeouts: 2 });

  return samples.flatMap((sample, index): Outcome[] => {
    const { status, message = '' } = run.tests.find(({ id }) => id === idOf(sample, index)) ?? {};
    if (!status || status === 'unreported' || status === 'skipped') return [];
    const isFinished = status === 'passed' || status === 'failed';
    return [
      {
        line: sample.line,
        example: `the input ${JSON.stringify(sample.input)}`,
        said: `gives ${JSON.stringify(sample.output)}`,
        actual: `${isFinished ? 'prints something else' : BREAKDOWN_WORDS[status]}. ${message}`,
        match: status === 'passed' ? 'same' : isFinished ? 'differs' : 'unsure',
        trust: weakest(sample.trust, likenessOf(sample, inputs, answers)),
        group: '',
      },
    ];
  });
}

function textsOf(tests: Tree, ending: RegExp): string[] {
  return [...tests.keys()].filter((path) => ending.test(path)).map((path) => textOf(tests, path));
}

/** The exercise's own, but for the white space of a table or a sentence. */
function comparisonOf({ compare }: ExerciseSettings): ExerciseSettings['compare'] {
  const stated =
    compare === 'exact' ? { space_sensitive: true, float_tolerance: null } : typeof compare === 'object' ? compare : {};
  const { groups, checker, ...own } = { groups: undefined, checker: undefined, ...stated };
  const block = { ...own, ...(groups?.sample ?? {}) };
  return { ...own, checker, groups: { block, inline: { ...block, space_sensitive: false } } };
}

/** A sample that is unlike every test is likely a pattern, or a dialogue in which the input is shown too. */
function likenessOf({ input, output }: Sample, inputs: string[], answers: string[]): Trust {
  const isForeign = (text: string, known: string[], marks: RegExp[]): boolean =>
    marks.some((mark) => mark.test(text) && !known.some((each) => mark.test(each)));
  if (isForeign(input, inputs, NOTATION) || isForeign(output, answers, NOTATION.slice(0, 2))) return 'aside';
  const isDialogue =
    input !== '' &&
    input
      .split('\n')
      .every((line) => [': ', '? ', '> '].some((prompt) => `${output}\n`.includes(`${prompt}${line}\n`))) &&
    /enter|\?/i.test(output);
  return isDialogue || isForeign(output, answers, NOTATION) ? 'doubtful' : 'sure';
}
