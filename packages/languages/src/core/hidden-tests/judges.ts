import { encodeText, isMapping, parseExactJson, parseJson } from '@exgen/files';
import type { Comparison, HiddenTests } from '@exgen/protocol';
import { z } from 'zod';
import { compareOutput, comparisonFor } from '../io/compare.ts';
import { isSameNumber } from '../io/numbers.ts';
import type { ProgramBuilder } from '../io/program.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';

/** An assert without its expected literals, and those. */
export interface SplitAssert {
  code: string;
  expected: string[];
}

/** Runs the tests of a dataset that call a function or assert, and those on stdin in the same way. */
export interface FunctionTests {
  /** The file among an exercise's tests that lists the packages to install, one a line. */
  packageList: string;
  /** Its programs take the test on stdin. For a call or asserts, their stdout is the result, and is empty without one. */
  prepare(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder>;
  splitAsserts(tests: string[], exercise: Testable, options: SuiteOptions): Promise<SplitAssert[]>;
}

/** One test, parted into what enters the program's sandbox and what stays outside. */
export interface PreparedTest {
  input: string;
  /** For a checker. */
  answer?: string;
  /** How the output differs from what is expected; undefined when it does not. */
  judge(output: Buffer): string | undefined;
}

const Records = z.array(z.tuple([z.int(), z.string()]));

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
        judge: (printed) => compareOutput(printed, encodeText(output), comparison),
      }));
    case 'call':
      return hidden.tests.map(({ args, accepted }) => ({
        input: args,
        answer: accepted.at(-1),
        judge: (result) => judgeCall(result.toString(), accepted, comparison),
      }));
    case 'assert': {
      const split = (await functionTests?.splitAsserts(hidden.tests, exercise, options)) ?? [];
      return split.map(({ code, expected }) => ({
        input: code,
        judge: (records) => judgeRecords(`${records}`, expected),
      }));
    }
  }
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
  return (
    number === answer ||
    isSameNumber(
      typeof got === 'number' ? spellFloat(got) : number,
      typeof wanted === 'number' ? spellFloat(wanted) : answer,
      comparison,
    )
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

function judgeRecords(text: string, expected: readonly string[]): string | undefined {
  const { data: records } = Records.safeParse(parseJson(text));
  if (!records) return 'The test left no result that can be read.';
  const wrong = records.find(([number, value]) => value !== expected[number]);
  if (wrong) return `Comparison ${wrong[0] + 1}: ${mismatch(expected[wrong[0]], wrong[1])}`;
  return new Set(records.map(([number]) => number)).size < expected.length ? 'Not every assert ran.' : undefined;
}

function mismatch(expected = '', got: string): string {
  const cut = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}...` : text);
  return `Expected ${cut(expected)}, and got ${cut(got)}.`;
}
