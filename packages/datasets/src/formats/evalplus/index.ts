// What HumanEval+ and MBPP+ share. Each comes as EvalPlus releases it, with inputs, and from Hugging Face, with a script.
import { ExgenError, type Harness } from '@exgen/protocol';
import { z } from 'zod';
import { type Fields, type FormatTests, formatSource, parseFields } from '../format.ts';

export const INPUT_FIELDS = ['base_input', 'plus_input'];

const RULES = formatSource('evalplus/rules.py');
const HARNESS: Harness = { hasNumpy: true, isSelfContained: true, timeLimitMs: 60_000, memoryMb: 3072 };

/** A script does not tell how long its reference takes on each input, so a call gets more time than EvalPlus's second. */
export const SCRIPT_HARNESS: Harness = { ...HARNESS, callLimitMs: 20_000, timeLimitMs: 120_000 };

const Inputs = z.string().or(z.array(z.unknown()).transform((list) => JSON.stringify(list)));
const Release = z.object({
  prompt: z.string().default(''),
  entry_point: z.string(),
  canonical_solution: z.string(),
  base_input: Inputs,
  plus_input: Inputs,
  atol: z.number().nullish(),
});

export function hasInputs(row: Fields): boolean {
  return INPUT_FIELDS.some((field) => field in row);
}

/** Two tests: the inputs of the original benchmark, and the added ones. */
export function readInputs(row: Fields, benchmark: 'humaneval' | 'mbpp'): FormatTests | undefined {
  const { prompt, entry_point, canonical_solution, base_input, plus_input, atol } = parseFields(Release, row);
  // One problem of MBPP+ has an empty object for an empty list.
  const tests = [base_input, plus_input].map((inputs) => (/^\s*(\{\s*\}|\[\s*\])?\s*$/.test(inputs) ? '[]' : inputs));
  if (tests.every((inputs) => inputs === '[]')) return undefined;
  if (!tests.every((inputs) => /^\s*\[\s*[[\]]/.test(inputs)))
    throw new ExgenError('input', 'base_input and plus_input must be lists of argument lists.');
  const number = Number(/\d+$/.exec(String(row.task_id ?? row.id))?.[0] ?? -1);
  return {
    style: 'inputs',
    function: entry_point,
    prompt,
    reference: prompt + canonical_solution,
    rules: RULES,
    task: { benchmark, number, atol: atol ?? 0 },
    tests,
    ...HARNESS,
    callLimitMs: 1000,
    hasBase: true,
  };
}

export const INSTRUCTION =
  'Please provide a self-contained Python script that solves the following problem in a markdown code block:';

export function askAsEvalPlus(problem: string): string {
  return `${INSTRUCTION}\n\`\`\`python\n${problem.trim()}\n\`\`\``;
}

/** `np.allclose` broadcasts, so the scripts as published take an empty list for any number. */
export function comparingShapes(script: string): string {
  return script.replace(
    'assert np.allclose(out, exp,',
    'assert np.shape(out) == np.shape(exp) and np.allclose(out, exp,',
  );
}
