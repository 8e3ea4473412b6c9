import { byTokens, detectLanguage, findLanguage, LANGUAGE_NAMES, languageName } from '@exgen/languages';
import { Comparison, ExgenError, type HiddenTests, suggest } from '@exgen/protocol';
import { z } from 'zod';
import { type Fields, type Program, parseFields } from './format.ts';
import { findFormat } from './list.ts';

const NAME = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

export const NO_TESTS =
  'This case has no tests. Give it "inputs" and "outputs" under "tests", or name the field that has them under dataset.columns.';

const Settings = z.object({
  exgen_format: z.string().default('mixed'),
  language: z.string().nullish(),
  compare: Comparison.or(z.enum(['tokens', 'exact'])).nullish(),
  checker: z
    .string()
    .or(z.strictObject({ file: z.string().regex(/^[\w-][\w.+-]*$/), code: z.string() }))
    .nullish(),
});

/** The tests of a case, read by its format. Throws an `input` error that says what is wrong. */
export function readHiddenTests(fields: Fields): HiddenTests {
  const hidden = findHiddenTests(fields);
  if (hidden) return hidden;
  throw new ExgenError('input', NO_TESTS);
}

/** The programs that the dataset gives as right for a case. */
export function readReferences(fields: Fields): Program[] {
  return findFormat(parseFields(Settings, fields).exgen_format).references(fields);
}

/** As `readHiddenTests`, but undefined for a case that has none. */
export function findHiddenTests(fields: Fields): HiddenTests | undefined {
  const { exgen_format, compare, checker, language: stated } = parseFields(Settings, fields);
  const list = findFormat(exgen_format).tests(fields);
  if (!list || list.tests.length === 0) return undefined;
  if (list.style !== 'stdin' && list.function !== undefined && !NAME.test(list.function))
    throw new ExgenError('input', `${JSON.stringify(list.function)} is not a function name.`);
  const language = stated ? languageName(stated) : list.style === 'stdin' ? undefined : 'python';
  if (language && !LANGUAGE_NAMES.includes(language))
    throw new ExgenError('input', `exgen runs no programs in "${stated}". ${suggest(language, LANGUAGE_NAMES)}`);
  if (list.style !== 'stdin' && !findLanguage(language ?? '')?.functionTests)
    throw new ExgenError('input', `Tests that call a function are for Python only. In ${language}, use stdin.`);
  if (checker && list.style !== 'stdin' && list.style !== 'call')
    throw new ExgenError('input', 'Assert statements take no checker.');
  const program = typeof checker === 'string' ? checker && { file: 'checker.py', code: checker } : checker;
  if (program && !detectLanguage([program.file]))
    throw new ExgenError('input', `The checker ${program.file} is not in a language that exgen runs.`);
  const { byTokens: isByTokens, ...tests } = list;
  const isOwn = !compare && (list.style === 'call' ? list.exactResults : list.isRightOutput);
  const comparison = isByTokens && !isOwn && typeof compare !== 'string' ? byTokens(compare ?? {}) : compare;
  return { ...tests, language, compare: comparison ?? undefined, checker: program || undefined };
}
