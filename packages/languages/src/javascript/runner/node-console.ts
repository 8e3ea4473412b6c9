// Runs before a program of io tests. The answers were printed by Node, and Bun formats and sorts otherwise.
import { sortAsNode } from './node-sort.ts';

sortAsNode(globalThis);

const printLine = console.log;

console.log =
  console.info =
  console.debug =
    (...values: unknown[]): void => {
      const [only] = values;
      const isPlain = values.length === 1 && (typeof only === 'string' || typeof only === 'number');
      printLine(isPlain ? only : process.getBuiltinModule('node:util').format(...values));
    };
