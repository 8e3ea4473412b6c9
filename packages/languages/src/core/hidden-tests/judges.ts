import { encodeText, isMapping, parseExactJson } from '@exgen/files';
import type { Execution } from '@exgen/process';
import { type Comparison, ExgenError, type HiddenTests } from '@exgen/protocol';
import { compareOutput, comparisonFor } from '../io/compare.ts';
import type { TestFailure } from '../io/ending.ts';
import { isSameNumber } from '../io/numbers.ts';
import type { ProgramBuilder } from '../io/program.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';

export type InputTests = Extract<HiddenTests, { style: 'inputs' }>;

/** Runs the tests of a dataset that call a function or assert, and those on stdin in the same way. */
export interface FunctionTests {
  /** The file among an exercise's tests that lists the packages to install, one a line. */
  packageList: string;
  /**
   * Its programs take the test on stdin. For a call, their stdout is the result, and is empty without one. Other tests
   * go to a judge in a process of its own, whose exit code is the verdict.
   */
  prepare(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder>;
  /** For each test, what the judge needs to know of the reference's results. Throws when the reference fails. */
  expectedResults(hidden: InputTests, exercise: Testable, options: SuiteOptions): Promise<string[]>;
}

/** One test, parted into what enters the sandbox and what stays outside. */
export interface PreparedTest {
  input: string;
  /** For a checker. */
  answer?: string;
  /** How the output differs from what is expected; undefined when it does not. Absent where the sandbox has the judge. */
  judge?(output: Buffer): string | undefined;
}

const [WRONG, TOO_SLOW, UNREADABLE] = [42, 43, 44];
const EXACT: Comparison = { float_tolerance: null };

export async function prepareTests(
  functionTests: FunctionTests | undefined,
  hidden: HiddenTests,
  exercise: Testable,
  options: SuiteOptions,
): Promise<PreparedTest[]> {
  const comparison = comparisonFor(hidden.compare, '');
  switch (hidden.style) {
    case 'stdin':
      return hidden.tests.map(({ input, output }) => ({
        input,
        answer: output,
        judge(printed) {
          const difference = (): string | undefined => compareOutput(printed, encodeText(output), comparison);
          if (hidden.compare || !hidden.isRightOutput) return difference();
          return hidden.isRightOutput(`${printed}`, output)
            ? undefined
            : (difference() ?? mismatch(output, `${printed}`));
        },
      }));
    case 'call':
      return hidden.tests.map(({ args, accepted }) => ({
        input: args,
        answer: accepted.at(-1),
        judge: (result) =>
          judgeCall(`${result}`, accepted, hidden.exactResults && !hidden.compare ? EXACT : comparison),
      }));
    case 'assert':
    case 'unittest':
      return hidden.tests.map((code) => ({ input: JSON.stringify({ code, reference: hidden.reference ?? '' }) }));
    case 'inputs': {
      const expected = (await functionTests?.expectedResults(hidden, exercise, options)) ?? [];
      const { reference } = hidden;
      return hidden.tests.map((inputs, at) => ({
        input: JSON.stringify({ inputs, reference, expected: expected[at] }),
      }));
    }
  }
}

/** What a judge in the sandbox has found. Undefined for a pass, and for a crash, which reads as any other. */
export function readVerdict({ code, excess, stderr }: Execution): TestFailure | undefined {
  const detail = stderr.trim();
  if (excess) return undefined;
  if (code === UNREADABLE) throw new ExgenError('input', `A test of the case does not compile: ${detail}`);
  if (code === TOO_SLOW) return { status: 'timeout', error: 'One call passed its time limit.' };
  return code === WRONG ? { status: 'failed', error: 'The answer is wrong.', detail } : undefined;
}

function judgeCall(result: string, accepted: readonly string[], comparison: Comparison): string | undefined {
  // A flood is wrong whatever it contains, and would take long to parse.
  const isFlood = result.length > 1000 + 30 * (accepted[0]?.length ?? 0);
  const value = isFlood ? undefined : parseExactJson(result);
  if (accepted.some((each) => isSame(value, parseExactJson(each), comparison))) return undefined;
  return mismatch(accepted.at(-1), result);
}

/** As Python's `==`, but that a decimal which is expected has a tolerance. */
function isSame(got: unknown, wanted: unknown, comparison: Comparison): boolean {
  if (Array.isArray(wanted))
    return (
      Array.isArray(got) &&
      got.length === wanted.length &&
      wanted.every((item, at) => isSame(got[at], item, comparison))
    );
  if (isMapping(wanted)) {
    const keys = Object.keys(wanted);
    return (
      isMapping(got) &&
      Object.keys(got).length === keys.length &&
      keys.every((key) => Object.hasOwn(got, key) && isSame(got[key], wanted[key], comparison))
    );
  }
  const [number, answer] = [got, wanted].map(spellNumber);
  if (number === undefined || answer === undefined) return got === wanted;
  if (number === answer || comparison === EXACT) return number === answer;
  return isSameNumber(
    typeof got === 'number' ? spellFloat(got) : number,
    typeof wanted === 'number' ? spellFloat(wanted) : answer,
    comparison,
  );
}

/** As Python prints it. */
function spellFloat(value: number): string {
  if (Math.abs(value) >= 1e16) return value.toExponential();
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function spellNumber(value: unknown): string | undefined {
  if (typeof value === 'number') return String(Number.isInteger(value) ? BigInt(value) : value);
  return typeof value === 'bigint' || typeof value === 'boolean' ? String(BigInt(value)) : undefined;
}

function mismatch(expected = '', got: string): string {
  const cut = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}...` : text);
  return `Expected ${cut(expected)}, and got ${cut(got)}.`;
}
