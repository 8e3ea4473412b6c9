import { type AttemptRow, type Contrast, MISSING_OUTCOMES, type Outcome, type PlanOutline } from '@exgen/protocol';
import { type Changes, type NamedPair, namePairs, pairKey } from './amendments.ts';
import { testDifferences } from './statistics/tested.ts';

/** The planned contrasts, and then the others. Those could have been any pair, so they are corrected for all pairs. */
export function testContrasts(plan: PlanOutline, rows: readonly AttemptRow[], changes: Changes): Contrast[] {
  const [successes, missing] = [countByCase(plan, rows, ['success']), countByCase(plan, rows, MISSING_OUTCOMES)];
  const test = (pairs: readonly NamedPair[], among: number): Contrast[] =>
    testDifferences(
      pairs.map((ids) => ({
        ids,
        a: successes(ids.a),
        b: successes(ids.b),
        ...([ids.a, ids.b].some((id) => missing(id).some(Boolean)) && {
          missing: { a: missing(ids.a), b: missing(ids.b) },
        }),
      })),
      plan.repetitions,
      plan.analysis.confidence,
      among,
    ).map(({ pair: { ids }, figures, better, worst }) => ({
      a: ids.a,
      b: ids.b,
      ...figures,
      exploratory: ids.standing !== 'planned',
      ...(ids.standing === 'added' && { added: true as const }),
      better: better && ids[better],
      ...(worst && { worst_case: worst }),
    }));
  const { planned = [], others = [] } = Object.groupBy(listPairs(plan, changes), ({ standing }) =>
    standing === 'planned' ? 'planned' : 'others',
  );
  return [...test(planned, planned.length), ...test(others, countPairs(plan.systems))];
}

/** The fewest that a summary has. Unlike the contrasts themselves, it costs nothing however many the systems are. */
export function fewestContrasts(plan: PlanOutline, changes: Changes): number {
  const { named, hasAll } = namePairs(plan, changes);
  return hasAll ? countPairs(plan.systems) : named.length;
}

export function countPairs({ length }: readonly unknown[]): number {
  return (length * (length - 1)) / 2;
}

function listPairs(plan: PlanOutline, changes: Changes): NamedPair[] {
  const { named, hasAll } = namePairs(plan, changes);
  const taken = new Set(named.map(({ a, b }) => pairKey([a, b])));
  const ids = hasAll ? plan.systems.map(({ id }) => id) : [];
  const rest = ids.flatMap((a, at) => ids.slice(at + 1).map((b): NamedPair => ({ a, b, standing: 'unplanned' })));
  return [...named, ...rest.filter(({ a, b }) => !taken.has(pairKey([a, b])))];
}

/** For a system: its attempts with one of these outcomes, at each case. */
function countByCase(
  { cases }: PlanOutline,
  rows: readonly AttemptRow[],
  outcomes: readonly Outcome[],
): (system: string) => number[] {
  const groups = Map.groupBy(
    rows.filter(({ outcome }) => outcomes.includes(outcome)),
    (row) => `${row.system} ${row.case}`,
  );
  const counts = new Map<string, number[]>();
  return (system) =>
    counts.getOrInsertComputed(system, () => cases.map(({ id }) => groups.get(`${system} ${id}`)?.length ?? 0));
}
