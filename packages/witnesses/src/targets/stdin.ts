import { encodeText, type Tree } from '@exgen/files';
import type { Deviation, Input, Outcome, RecordedInput, SuiteResult, Term, Variant } from '@exgen/languages';
import { inferFormat, isFreeText } from './stdin-format.ts';
import type { Target } from './target.ts';

/** Larger tests are there for speed, and are not varied. */
const LONGEST_INPUT = 2000;
const MOST_KNOWN = 40;
/** What a program that reads past its input would find. */
const PADDING = '\n7 7 7\n7\n';
const SENTENCE: Term = { kind: 'text', value: 'the lazy fox' };

export interface StdinTest {
  input: string;
  answer: string;
}

/** Runs a variant on its `inputs`, in place of the exercise's io tests. */
export type RunOnInputs = (variant: Omit<Variant, 'timeLimitMs'>) => Promise<SuiteResult | undefined>;

/** Undefined if the inputs of the tests have no format in common. */
export function openStdin(
  solution: Tree,
  known: Record<'tests' | 'examples', readonly StdinTest[]> & { statement: string },
  effort: number,
  run: RunOnInputs,
  validate: (inputs: readonly string[]) => Promise<boolean[]>,
): Target | undefined {
  const tests = known.tests.filter(({ input }) => input.length <= LONGEST_INPUT && input.trim()).slice(0, MOST_KNOWN);
  const texts = (some: readonly StdinTest[]): string[] => some.map(({ input }) => input);
  const own = tests.length > 0 ? inferFormat(texts(tests), known.statement) : undefined;
  if (!own) return undefined;
  const examples = known.examples.filter(({ input }) => own.parse(input) || tests.length < 3);
  const format = inferFormat(texts([...tests, ...examples]), known.statement) ?? own;
  const asSaved = new Map<string, string>();
  const toRecorded = ({ input: text, answer }: StdinTest): RecordedInput | [] => {
    const args = format.parse(text);
    if (!args) return [];
    asSaved.getOrInsert(JSON.stringify(args), text);
    return { input: [{ kind: 'call', name: 'main', args }], outcomes: [printing(answer)] };
  };
  const render = ([step]: Input): string | undefined =>
    step && (asSaved.get(JSON.stringify(step.args)) ?? format.render(step.args));
  const textOf = (input: Input): string => render(input) ?? '';
  const outputs = async (inputs: readonly string[], how: Partial<Variant> = {}): Promise<(string | undefined)[]> => {
    const result =
      inputs.length > 0
        ? await run({ name: 'solution', files: solution, inputs: inputs.map(encodeText), ...how })
        : undefined;
    return inputs.map((_, at) => (result?.tests[at]?.status === 'passed' ? result.tests[at].output : undefined));
  };
  const tested = tests.flatMap(toRecorded);
  const shortest = texts(tests).toSorted((a, b) => a.length - b.length)[0] ?? '';
  let strict: Promise<{ padding: string; sanitize: boolean }> | undefined;
  // A program that reads to the end of its input is right to notice padding, and a compiler may have no sanitizers.
  const findStrictest = async (): Promise<{ padding: string; sanitize: boolean }> => {
    const [plain, padded] = await outputs([shortest, shortest + PADDING], { sanitize: true });
    if (plain !== undefined) return { padding: plain === padded ? PADDING : '', sanitize: true };
    return { padding: '', sanitize: false };
  };
  const lacksWords = isFreeText(texts(tests), known.statement) && !tests.some(({ input }) => /\S \S/.test(input));
  return {
    tested,
    described: lacksWords ? [[{ kind: 'call', name: 'main', args: [SENTENCE] }]] : [],
    examples: known.examples.flatMap(toRecorded),
    isComplete: tested.length === known.tests.length,
    isCheap: false,
    effort,
    judgesItself: true,
    textOf,
    fromText: (input) => [toRecorded({ input, answer: '' })].flat()[0]?.input,
    accepts: (input) => render(input) !== undefined,
    async observe(inputs) {
      const [valid, printed] = [await validate(inputs.map(textOf)), await outputs(inputs.map(textOf))];
      return printed.map((text, at) => (text === undefined || !valid[at] ? undefined : [printing(text)]));
    },
    async repeats(observed) {
      if (observed.length === 0) return [];
      const { padding, sanitize } = await (strict ??= findStrictest());
      const again = await outputs(
        observed.map(({ input }) => textOf(input) + padding),
        { sanitize, seed: 1 },
      );
      return observed.map(({ outcomes }, at) => again[at] === printedBy(outcomes));
    },
    async compare(programs, observed, { most }) {
      const inputs = observed.map(({ input }) => encodeText(textOf(input)));
      const answers = observed.map(({ outcomes }) => encodeText(printedBy(outcomes)));
      const all: (Deviation[] | undefined)[] = [];
      for (const { files, changed, mutant } of programs) {
        const name = changed ? 'solution' : 'programs';
        const result =
          inputs.length > 0 ? await run({ name, files, mutant, inputs, answers, failFast: most === 1 }) : undefined;
        all.push(
          result?.tests.flatMap(({ status, output = '' }, input): Deviation | [] => {
            if (status === 'passed' || status === 'unreported') return [];
            const crash: Outcome = { error: { types: [], isRaised: false } };
            return { input, outcomes: status === 'timeout' ? null : [status === 'failed' ? printing(output) : crash] };
          }),
        );
      }
      return all;
    },
    showInput: (input) => JSON.stringify(textOf(input).replace(/\n$/, '')),
    showOutcome: (outcome) => (outcome.error ? 'crashes' : `prints ${JSON.stringify(printedBy([outcome]).trim())}`),
  };
}

function printing(value: string): Outcome {
  return { value: { kind: 'text', value } satisfies Term };
}

export function printedBy([outcome]: readonly Outcome[]): string {
  return outcome?.value?.kind === 'text' ? outcome.value.value : '';
}
