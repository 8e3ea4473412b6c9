// Runs before a program of io tests. The answers were printed by Node, and Bun formats arrays and objects otherwise.
const printLine = console.log;

console.log =
  console.info =
  console.debug =
    (...values: unknown[]): void => {
      const [only] = values;
      const isPlain = values.length === 1 && (typeof only === 'string' || typeof only === 'number');
      printLine(isPlain ? only : process.getBuiltinModule('node:util').format(...values));
    };
