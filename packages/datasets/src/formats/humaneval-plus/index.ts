import { comparingShapes, hasInputs, INPUT_FIELDS, readInputs, SCRIPT_HARNESS } from '../evalplus/index.ts';
import type { DatasetFormat } from '../format.ts';
import { humanEval } from '../humaneval/index.ts';

const LOOP = /^ +for i, (\(inp, exp\) in enumerate\(zip\(inputs, results\)\)|inp in enumerate\(inputs\)):/m;

export const humanEvalPlus: DatasetFormat = {
  ...humanEval,
  id: 'humaneval-plus',
  name: 'HumanEval+',
  detect: (row) => hasInputs(row) || (humanEval.detect(row) && LOOP.test(String(row.test))),
  // The release's `test` is HumanEval's own, whose inputs are those under `base_input`.
  testFields: [...INPUT_FIELDS, 'test'],
  textFields: INPUT_FIELDS,
  tests(row) {
    if (hasInputs(row)) return readInputs(row, 'humaneval');
    // As published, the script for `find_zero` raises a TypeError for every program.
    const test = String(row.test ?? '').replace(
      '_poly(*candidate(*inp), inp)',
      'abs(_poly(list(inp[0]), candidate(*inp)))',
    );
    const tests = humanEval.tests({ ...row, test: comparingShapes(test) });
    return tests && { ...tests, ...SCRIPT_HARNESS };
  },
};
