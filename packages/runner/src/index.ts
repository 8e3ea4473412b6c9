export type { AdapterExecutor } from './adapter-call.ts';
export { openSolverBudget } from './budgets.ts';
export { localAdapterExecutor, processTag } from './executor.ts';
export { readOutput } from './freeze.ts';
export {
  type GenerateControls,
  type Generated,
  type GenerateOptions,
  generate,
  type NewRun,
  openNewRun,
} from './generate.ts';
export { isOpen, needsTries } from './next-step.ts';
export { freezePrices } from './prices.ts';
export { NotReady } from './readiness.ts';
export { hasOpenJob, jobFile } from './remote.ts';
export { checkRepeatedFlags, describeReuse, openEarlierRun, planReuse, type ReuseOutline } from './reuse.ts';
export { adoptConfig, adoptPlan, adoptUnlessChanged } from './revise.ts';
