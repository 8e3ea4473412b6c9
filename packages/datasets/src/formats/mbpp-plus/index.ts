import {
  askAsEvalPlus,
  comparingShapes,
  hasInputs,
  INPUT_FIELDS,
  readInputs,
  SCRIPT_HARNESS,
} from '../evalplus/index.ts';
import { type DatasetFormat, isText, programs } from '../format.ts';
import { readAsserts, taskOf, testedFunction } from '../mbpp/index.ts';

export const mbppPlus: DatasetFormat = {
  id: 'mbpp-plus',
  name: 'MBPP+',
  detect: (row) =>
    hasInputs(row)
      ? /^mbpp/i.test(String(row.task_id)) || 'assertion' in row
      : Boolean(row.test_list) && isText(row.test),
  idFields: ['task_id'],
  testFields: [...INPUT_FIELDS, 'test_list', 'test'],
  textFields: INPUT_FIELDS,
  solutionFields: ['canonical_solution', 'code'],
  toCase(row) {
    const [task, [example]] = [taskOf(row), [row.test_list].flat()];
    return hasInputs(row)
      ? { brief: task }
      : { brief: task && `"""\n${task}\n${example}\n"""\n`, ...testedFunction(row) };
  },
  usualPrompt: ({ brief }) => askAsEvalPlus(brief),
  tests(row) {
    if (hasInputs(row)) return readInputs(row, 'mbpp');
    if (!isText(row.test)) return undefined;
    const base = readAsserts(row);
    // One version of the script has a `check`, as HumanEval's does.
    const script = /^def check\(candidate\)/m.test(row.test) ? `${row.test}\n\ncheck(${base.function})\n` : row.test;
    return { ...base, tests: [base.tests.join(''), comparingShapes(script)], ...SCRIPT_HARNESS, hasBase: true };
  },
  references: (row) => programs(null, row.canonical_solution ?? row.code),
};
