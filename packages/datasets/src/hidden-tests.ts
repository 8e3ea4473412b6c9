import { detectLanguage, LANGUAGE_NAMES, languageName } from '@exgen/languages';
import {
  Comparison,
  ExgenError,
  formatIssues,
  type HiddenTests,
  parseWith,
  suggest,
  type TestList,
} from '@exgen/protocol';
import { z } from 'zod';
import { readInputOutput } from './input-output.ts';

/** The fields that may hold `inputs` and `outputs`: exgen's own, eval-protocol's two, and that of APPS. */
export const TEST_FIELDS = ['tests', 'ground_truth_for_eval', 'ground_truth', 'input_output'];

const NAME = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

const Fields = z.object({
  language: z.string().nullish(),
  starter: z.string().nullish(),
  compare: Comparison.or(z.enum(['tokens', 'exact'])).nullish(),
  checker: z
    .string()
    .or(z.strictObject({ file: z.string().regex(/^[\w-][\w.+-]*$/), code: z.string() }))
    .nullish(),
  test: z.string().nullish(),
  entry_point: z.string().nullish(),
  test_list: z.array(z.string().regex(/\S/, 'Write an assert statement.')).nullish(),
  test_setup_code: z.string().nullish(),
  test_imports: z.array(z.string()).nullish(),
});

/** The tests of a case, in whichever of the known forms it has them. Throws an `input` error that says what is wrong. */
export function hiddenTestsOf(fields: Readonly<Record<string, unknown>>): HiddenTests {
  const parsed = parseWith(Fields, fields);
  if (!parsed.ok) throw new ExgenError('input', formatIssues(parsed.issues));
  const { compare, checker, language: stated } = parsed.value;
  const field = TEST_FIELDS.find((name) => fields[name]);
  const list = assertsOf(parsed.value) ?? (field && readInputOutput(field, fields[field]));
  if (!list || list.tests.length === 0) {
    const advice =
      'Give it "inputs" and "outputs" under "tests", or name the field that holds them under dataset.columns.';
    throw new ExgenError('input', `This case has no tests. ${advice}`);
  }
  if (list.style !== 'stdin' && list.function !== undefined && !NAME.test(list.function))
    throw new ExgenError('input', `${JSON.stringify(list.function)} is no name of a function.`);
  const language = stated ? languageName(stated) : list.style === 'stdin' ? undefined : 'python';
  if (language && !LANGUAGE_NAMES.includes(language))
    throw new ExgenError('input', `exgen runs no programs in "${stated}". ${suggest(language, LANGUAGE_NAMES)}`);
  if (list.style !== 'stdin' && language !== 'python')
    throw new ExgenError('input', `Tests that call a function are for Python only. In ${language}, use stdin.`);
  if (checker && list.style === 'assert') throw new ExgenError('input', 'Assert statements take no checker.');
  const program = typeof checker === 'string' ? checker && { file: 'checker.py', code: checker } : checker;
  if (program && !detectLanguage([program.file]))
    throw new ExgenError('input', `The checker ${program.file} is in no language that exgen runs.`);
  return { ...list, language, compare: compare ?? undefined, checker: program || undefined };
}

function assertsOf(fields: z.infer<typeof Fields>): TestList | undefined {
  const { test, entry_point, starter, test_list, test_setup_code, test_imports } = fields;
  // HumanEval's check is one test: its asserts share state, and some hold for a function that does nothing.
  if (test?.trim() && entry_point)
    return {
      style: 'assert',
      function: entry_point,
      prompt: starter ?? undefined,
      tests: [`${test}\n\ncheck(${entry_point})\n`],
    };
  if (!test_list) return undefined;
  const setUp = [...(test_imports ?? []), test_setup_code ?? ''].join('\n');
  return {
    style: 'assert',
    function: entry_point ?? undefined,
    tests: test_list.map((each) => `${setUp}\n${each.trim()}\n`),
  };
}
