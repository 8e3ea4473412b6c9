export { SolutionFacts } from './fairness/solution.ts';
export { StatementFacts } from './fairness/statement.ts';
export { calleeOf } from './inputs/known.ts';
export { sizeOf } from './inputs/size.ts';
export { Search, type Witness } from './search.ts';
export { openCalls } from './targets/calls.ts';
export { openStdin, type StdinTest } from './targets/stdin.ts';
export type { Program, Target } from './targets/target.ts';
