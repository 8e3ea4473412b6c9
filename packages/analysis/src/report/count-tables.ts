import { compareText, MISSING_OUTCOMES, Outcome, type Summary, type SystemSummary } from '@exgen/protocol';
import { sum } from '../statistics/rate.ts';
import { formatNumber, type Table } from './table.ts';

export function outcomesTable({ systems }: Summary): Table {
  const outcomes = Outcome.options.toReversed().filter((name) => systems.some((each) => each.outcomes[name] > 0));
  const missing = outcomes.filter((name) => MISSING_OUTCOMES.includes(name));
  return {
    title: 'Outcomes',
    caption: `Every planned attempt has exactly one outcome.${missing.length > 0 ? ` These are not results of the system's own: ${missing.join(', ')}.` : ''}`,
    ...countTable(systems, 'Outcome', outcomes, (system, name) => system.outcomes[name]),
  };
}

export function failuresTable({ systems, primary }: Summary): Table {
  const failures = ({ failures_by_check: counts }: SystemSummary, check: string): number =>
    Object.hasOwn(counts, check) ? (counts[check] ?? 0) : 0;
  const checks = [...new Set(systems.flatMap((each) => Object.keys(each.failures_by_check)))]
    .map((check) => ({ check, total: sum(systems.map((each) => failures(each, check))) }))
    .sort((a, b) => b.total - a.total || compareText(a.check, b.check))
    .map(({ check }) => check);
  return {
    title: 'Failures by check',
    caption: `Rejected attempts that failed each check of the evaluator ${primary}. An attempt may fail several.`,
    ...countTable(systems, 'Check', checks, failures),
  };
}

/** Systems go across, since the names that are counted are longer and more. */
function countTable<Name extends string>(
  systems: readonly SystemSummary[],
  heading: string,
  names: readonly Name[],
  attempts: (system: SystemSummary, name: Name) => number,
): Omit<Table, 'title' | 'caption'> {
  return {
    header: [heading, ...systems.map(({ id }) => id)],
    rows: names.map((name) => [name, ...systems.map((system) => formatNumber(attempts(system, name)))]),
    textColumns: 1,
    records: systems.flatMap((system) =>
      names.map((name) => ({ system: system.id, [heading.toLowerCase()]: name, attempts: attempts(system, name) })),
    ),
  };
}
