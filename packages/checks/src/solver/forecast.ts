import { SolverBudget } from '@exgen/analysis';
import { type Budget, count } from '@exgen/protocol';
import { openPriceList } from '@exgen/telemetry';
import type { ChecksParameters } from '../evaluator.ts';

const PROPOSING = ['solvable', 'promises-kept', 'promises-tested', 'tests-are-fair'];

/** How many calls the solver will get. Undefined if there is none, or no check asks it. */
export function forecastCalls(
  { solver, skip }: ChecksParameters,
  exercises: number,
  withBrief: number,
): string | undefined {
  if (!solver) return undefined;
  const runs = (id: string): boolean => !skip.includes(id);
  const topics = runs('on-topic') ? withBrief : 0;
  const first = topics + (PROPOSING.some(runs) ? exercises : 0);
  // Alone, on-topic asks for proposals only before it rejects.
  const second = runs('tests-are-fair') ? exercises : PROPOSING.some(runs) ? 0 : topics;
  if (first === 0) return undefined;
  const more = second > 0 ? `, and up to ${second * solver.samples} more for what its replies put in doubt` : '';
  return `${solver.model} gets up to ${count(first * solver.samples, 'call')} for ${count(exercises, 'exercise')}${more}.`;
}

/** Outside a study, tokens are priced at today's public rates. */
export async function openBudget(budget: Budget): Promise<SolverBudget> {
  const priceOf =
    budget.cost === undefined ? undefined : await openPriceList({}, new Date().toISOString().slice(0, 10));
  return new SolverBudget(budget, (asked, answered) => priceOf?.(answered ?? asked));
}
