import { parseJson } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { hasContent } from '../file-format.ts';
import { lastMessage } from '../formats/eval-protocol/index.ts';
import { type DatasetFormat, type Fields, isText } from '../formats/format.ts';
import type { SavedSample } from './sample.ts';

/** What each field that tools write a model's work under has. */
const READERS: Record<string, (text: string, isCut: boolean) => SavedSample> = {
  solution: asProgram,
  completion: (reply, isCut) => ({ reply, isCompletion: true, ...(isCut && { isCut }) }),
  code_list: asProgram,
  output: asProgram,
  assistant_response: (reply, isCut) => ({ reply, ...(isCut && { isCut }) }),
};
export const SAMPLE_FIELDS = Object.keys(READERS);

/** Other names under which a row may have a model's work. */
const MAY_BE_SAMPLE =
  /(^|_)(completion|generation|generated(_text)?|response|reply|replies|prediction|pred|output|answer|sample|candidate|choice|program|solution|code)s?(_list)?$/i;
/** Under any name but those of a problem's parts, so may what looks like code. */
const LOOKS_LIKE_CODE = /```|^\s*(def \w+\(|return\b|import \w+$|print\(|#include)/m;
const PART_OF_PROBLEM =
  /prompt|question|description|statement|brief|starter|contract|declaration|signature|query|checker|test|assert|messages|^text$|^doc/i;
const NO_SAMPLE = ['starter_code', 'test_setup_code', 'input_output'];

export const fieldAdvice = (field: string): string =>
  `Name the field to score: add "columns: { completion: ${field} }" beside "from", or pass --field ${field} to "exgen score".`;

/** A model's samples in a row. Undefined when it has no field for them. `chosen` are the fields that the user mapped. */
export function modelSamples(row: Fields, format: DatasetFormat, chosen: readonly string[]): SavedSample[] | undefined {
  const reply = row.assistant_response ?? lastMessage(row, 'assistant');
  const fields: Fields = { ...row, assistant_response: reply };
  const present = SAMPLE_FIELDS.filter(
    (field) => (fields[field] ?? null) !== null && !format.solutionFields.includes(field),
  );
  const mapped = chosen.filter((field) => field in READERS && field in row);
  // EvalPlus has its own rule for one pair.
  const [field, other] =
    mapped.length > 0 ? mapped : present.filter((each) => each !== 'completion' || !present.includes('solution'));
  if (!field) return undefined;
  const rival = other ?? (field === 'solution' && mapped.length === 0 ? rivalOfSolution(row, format) : undefined);
  if (rival)
    throw new ExgenError('input', `It has both "${field}" and "${rival}". ${fieldAdvice(other ? field : rival)}`);
  const value = fields[field];
  const texts = [field === 'code_list' && typeof value === 'string' ? (parseJson(value) ?? value) : value].flat();
  if (!texts.every((text) => typeof text === 'string'))
    throw new ExgenError('input', `A sample needs text, or a list of texts, under "${field}".`);
  return texts.flatMap((text) => READERS[field]?.(text, row.finish_reason === 'length') ?? []);
}

/** A field that exgen does not read, and that could have a model's work. */
export function possibleSampleField(row: Fields, { solutionFields, testFields }: DatasetFormat): string | undefined {
  const known = [...solutionFields, ...testFields, ...NO_SAMPLE];
  const hasCode = (field: string): boolean =>
    !PART_OF_PROBLEM.test(field) && textsIn(row[field]).some((text) => LOOKS_LIKE_CODE.test(text));
  const hasName = (field: string): boolean => field in READERS || (MAY_BE_SAMPLE.test(field) && hasContent(row[field]));
  return Object.keys(row).find((field) => !known.includes(field) && (hasName(field) || hasCode(field)));
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return isText(value) ? [value] : [];
}

/** Datasets name their answer key `solution` too. This is the field beside it that may then have the model's work. */
function rivalOfSolution(row: Fields, format: DatasetFormat): string | undefined {
  const { solution, completion, canonical_solution: key, ...others } = row;
  const isKey = isText(key) && isText(solution) && solution.endsWith(key);
  if (isKey && isText(completion) && !solution.endsWith(completion)) return 'completion';
  // Tools keep the reply from which they took the program.
  const isSource = (field: string): boolean =>
    field.startsWith('raw_') || textsIn(row[field]).some((text) => isText(solution) && text.includes(solution.trim()));
  const rest = Object.entries(others).filter(([field, value]) => !isSource(field) && textsIn(value).length > 0);
  return possibleSampleField(Object.fromEntries(rest), format);
}

/** Tools also put whole replies there. No program has a fence outside its strings. */
function asProgram(text: string): SavedSample {
  const isReply = /^```/m.test(text.replace(/("""|''')[\s\S]*?\1/g, ''));
  return isReply || text.trim() === '' ? { reply: text } : { program: text };
}
