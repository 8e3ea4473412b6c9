import { apps } from '../apps/index.ts';
import { evalProtocol } from '../eval-protocol/index.ts';
import { exgen } from '../exgen/index.ts';
import { type DatasetFormat, type Fields, isText, programs } from '../format.ts';
import { humanEval } from '../humaneval/index.ts';
import { mbpp, testedFunction } from '../mbpp/index.ts';

/** The formats whose rows may share a file. */
export const MIXABLE = [humanEval, mbpp, exgen, evalProtocol, apps];

/** Each part of a row comes from the first field that has it. A stored case that names no format is read so. */
export const mixed: DatasetFormat = {
  id: 'mixed',
  name: 'several formats',
  detect: () => true,
  idFields: ['task_id', 'problem_id'],
  testFields: MIXABLE.flatMap(({ testFields }) => testFields),
  solutionFields: ['solutions', 'canonical_solution', 'code'],
  toCase(row) {
    const brief = row.brief ?? possibleBriefs(row)[0];
    const { starter, entry_point } =
      row.test && row.entry_point ? humanEval.toCase({ ...row, brief }) : (testedFunction(row) ?? {});
    const { system_prompt } = evalProtocol.toCase(row);
    return { brief, system_prompt, starter: [row.starter_code, starter].find(isText), entry_point };
  },
  tests: (row) => MIXABLE.find(({ detect }) => detect(row))?.tests(row),
  references: (row) => programs(row.solutions, row.canonical_solution ?? row.code ?? row.solution),
};

export function possibleBriefs(row: Fields): string[] {
  const texts = [row.user_query, row.question, row.prompt, row.text, evalProtocol.toCase(row).brief];
  return [...new Set(texts.filter(isText))];
}
