// What format version 1 fixes: the cases that it stored name no format, and their digests must not change.
import { apps } from './apps.ts';
import { evalProtocol } from './eval-protocol.ts';
import { exgen } from './exgen.ts';
import { type DatasetFormat, type Fields, isText, programs } from './format.ts';
import { humanEval } from './humaneval.ts';
import { mbpp } from './mbpp.ts';

/** For a file that combines fields of the five formats below. Each part comes from the first field that has it. */
export const mixed: DatasetFormat = {
  id: 'mixed',
  detect: () => true,
  idFields: ['task_id', 'problem_id'],
  toCase(row) {
    const { brief: message, system_prompt } = evalProtocol.toCase(row);
    const brief = row.brief ?? [row.user_query, row.question, row.prompt, row.text, message].find(isText);
    const { starter, entry_point } = (row.test && row.entry_point ? humanEval : mbpp).toCase({ ...row, brief });
    return { brief, system_prompt, starter: [row.starter_code, starter].find(isText), entry_point };
  },
  tests: (row) => impliedFormat(row)?.tests(row),
  samples(row) {
    const replies = evalProtocol.samples(row);
    return replies.length > 0 ? replies : programs(row.solutions, row.canonical_solution ?? row.code ?? row.solution);
  },
};

/** Whether a case has to name its format, because without the name its tests would be read as another's. */
export function needsFormatName(row: Fields, format: DatasetFormat): boolean {
  const implied = impliedFormat(row);
  return format !== mixed && !(implied ? [implied] : [humanEval, mbpp, exgen, evalProtocol, apps]).includes(format);
}

function impliedFormat(row: Fields): DatasetFormat | undefined {
  if (isText(row.test) && row.entry_point) return humanEval;
  if (row.test_list) return mbpp;
  return [exgen, evalProtocol, apps].find(({ exactFields }) => exactFields?.some((field) => row[field]));
}
