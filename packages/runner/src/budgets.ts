import { attemptsWithTries, SolverBudget, verdictKey } from '@exgen/analysis';
import type { LedgerWriter } from '@exgen/ledger';
import { type BuiltIns, type Planned, type PlannedSystem, solverModelOf, solverRecordOf } from '@exgen/protocol';
import { budgetPrices } from './prices.ts';
import { Spending } from './spending.ts';

type Terms = Pick<Planned, 'plan' | 'pace' | 'pricing'>;

/** Systems and solvers spend from one budget. What the solvers have spent is counted, and no try yet. */
export async function openBudgets(
  ledger: LedgerWriter,
  { plan, pace: { budget }, pricing }: Terms,
  builtIns: BuiltIns,
): Promise<{ systems: Spending; solvers: SolverBudget }> {
  const spenders = plan.systems.filter(
    ({ adapter }) => !builtIns.adapters.find(({ name }) => name === adapter?.name)?.spendsNothing,
  );
  const findPrice = budget.cost === undefined ? () => undefined : await budgetPrices(ledger, pricing);
  const solvers = new SolverBudget(budget, (model, answered) => findPrice({ parameters: { model } }, answered));
  for (const { key, evaluator } of ledger.identities()) {
    const model = solverModelOf(evaluator);
    if (model === undefined) continue;
    ledger.scanEvaluations(key, (records) => {
      for (const { case: id, candidate_digest, response } of records)
        solverRecordOf(response)?.replies.forEach(
          solvers.accountFor(`${key} ${verdictKey(id, candidate_digest)}`, model).count,
        );
    });
  }
  return { systems: new Spending(budget, spenders, findPrice, solvers.spent), solvers };
}

/** For an evaluation, during which the systems spend no more. Undefined without a budget. */
export async function openSolverBudget(
  ledger: LedgerWriter,
  terms: Terms,
  builtIns: BuiltIns,
): Promise<SolverBudget | undefined> {
  if (Object.keys(terms.pace.budget).length === 0) return undefined;
  const { systems, solvers } = await openBudgets(ledger, terms, builtIns);
  const byId = new Map(terms.plan.systems.map((system) => [system.id, system]));
  ledger.scan((scan) => {
    for (const [{ system }, tries] of attemptsWithTries(scan)) systems.count(byId.get(system) as PlannedSystem, tries);
  });
  solvers.besides = systems.totals();
  return solvers;
}
