import type { Framework } from '../core/suite/framework.ts';
import { onPythonServer } from './python-server.ts';

/** The number of the cell, the name of its test, and for lines that continue the cell a further ending. */
const TEST_CELL = /^cells\/(\d+)-([\w-]+)(\.[\w-]+)?\.py$/;

/**
 * A notebook. The program has its code cells, each after a line `__cell__ = N`, and `cells/` has those with tests.
 * They run in the order of their numbers, and share their names.
 */
export const nbgrader: Framework = {
  names: ['nbgrader'],
  keepsOrder: true,
  sample: { solution: { 'notebook.py': 'one = 1\n' }, tests: { 'cells/1-one.py': 'assert one == 1\n' } },
  isTestFile: (path) => TEST_CELL.test(path),
  prepare(exercise) {
    const parts = [...exercise.tests.keys()]
      .sort((a, b) => a.length - b.length)
      .flatMap((file) => {
        const [, number, id] = TEST_CELL.exec(file) ?? [];
        return id ? { number: Number(number), id, file } : [];
      });
    const cells = [...Map.groupBy(parts, ({ number }) => number)].map(([number, own]) => {
      const id = own[0]?.id ?? '';
      return { number, id, files: own.map(({ file }) => file), points: exercise.settings.test_points?.[id] ?? 0 };
    });
    return onPythonServer('notebook_server.py', exercise, ({ files }) => ({
      cells,
      program: files.keys().find((path) => path.endsWith('.py')),
    }));
  },
};
