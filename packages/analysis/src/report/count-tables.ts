import {
  compareText,
  describePrimary,
  formatPercent,
  MISSING_OUTCOMES,
  Outcome,
  primaryIds,
  type Summary,
  type SystemSummary,
} from '@exgen/protocol';
import { sum } from '../statistics/rate.ts';
import { formatNumber, layOut, type Table } from './table.ts';

type Counts = Omit<Table, 'title' | 'caption'>;
type Failures = Pick<SystemSummary, 'id' | 'failures_by_check'>;

export function outcomesTable({ systems }: Summary): Table {
  const outcomes = Outcome.options.toReversed().filter((name) => systems.some((each) => each.outcomes[name] > 0));
  const missing = outcomes.filter((name) => MISSING_OUTCOMES.includes(name));
  return {
    title: 'Outcomes',
    caption: `Every planned attempt has exactly one outcome.${missing.length > 0 ? ` These are not results of the system's own: ${missing.join(', ')}.` : ''}`,
    ...countTable(systems, 'Outcome', outcomes, (system, name) => system.outcomes[name]),
  };
}

export function evaluatorsTable(summary: Summary): Table {
  const planned = summary.cases * summary.repetitions;
  const rows = verdictsByEvaluator(summary).flatMap(({ id, systems }) =>
    systems.map((own) => ({ ...own, evaluator: id, decides: primaryIds(summary).includes(id) })),
  );
  return {
    title: 'Verdicts by evaluator',
    caption:
      'Accepted attempts over planned ones. A success is accepted by every evaluator that decides. “No verdict” counts the candidates that an evaluator has not seen, or could not judge.',
    textColumns: 3,
    ...layOut(rows, [
      ['Evaluator', ({ evaluator }) => evaluator],
      ['Decides', ({ decides }) => (decides ? 'yes' : 'no')],
      ['System', ({ id }) => id],
      ['Accepted', ({ accepted }) => `${accepted}/${planned}`],
      ['Rate', ({ accepted }) => formatPercent(accepted / planned)],
      ['Rejected', ({ rejected }) => formatNumber(rejected)],
      ['No verdict', ({ no_verdict }) => formatNumber(no_verdict)],
    ]),
    records: rows.map(({ id, failures_by_check: _, ...counts }) => ({ system: id, ...counts, planned })),
  };
}

export function failuresTable(summary: Summary): Table {
  const [title, several] = ['Failures by check', 'An attempt may fail several.'];
  if (!summary.evaluators) {
    const caption = `Rejected attempts that failed each check of the evaluator ${describePrimary(summary)}. ${several}`;
    return { title, caption, ...failureCounts(summary.systems) };
  }
  const parts = verdictsByEvaluator(summary).map(({ id, systems }) => ({ id, ...failureCounts(systems) }));
  return {
    title,
    caption: `The attempts that an evaluator rejected, by each of its checks that they failed. ${several}`,
    header: ['Evaluator', 'Check', ...summary.systems.map(({ id }) => id)],
    rows: parts.flatMap(({ id, rows }) => rows.map((row) => [id, ...row])),
    textColumns: 2,
    records: parts.flatMap(({ id, records }) => records.map((record) => ({ evaluator: id, ...record }))),
  };
}

/** With the systems in the order of their rates. */
function verdictsByEvaluator({ evaluators = [], systems }: Summary): NonNullable<Summary['evaluators']> {
  return evaluators.map((evaluator) => ({
    id: evaluator.id,
    systems: systems.flatMap(({ id }) => evaluator.systems.filter((each) => each.id === id)),
  }));
}

function failureCounts(systems: readonly Failures[]): Counts {
  const failures = ({ failures_by_check: counts }: Failures, check: string): number =>
    Object.hasOwn(counts, check) ? (counts[check] ?? 0) : 0;
  const checks = [...new Set(systems.flatMap((each) => Object.keys(each.failures_by_check)))]
    .map((check) => ({ check, total: sum(systems.map((each) => failures(each, check))) }))
    .sort((a, b) => b.total - a.total || compareText(a.check, b.check))
    .map(({ check }) => check);
  return countTable(systems, 'Check', checks, failures);
}

/** Systems go across, since the names that are counted are longer and more. */
function countTable<System extends { id: string }, Name extends string>(
  systems: readonly System[],
  heading: string,
  names: readonly Name[],
  attempts: (system: System, name: Name) => number,
): Counts {
  return {
    header: [heading, ...systems.map(({ id }) => id)],
    rows: names.map((name) => [name, ...systems.map((system) => formatNumber(attempts(system, name)))]),
    textColumns: 1,
    records: systems.flatMap((system) =>
      names.map((name) => ({ system: system.id, [heading.toLowerCase()]: name, attempts: attempts(system, name) })),
    ),
  };
}
