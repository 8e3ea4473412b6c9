import { batches, type Cell, csvLines } from '@exgen/files';
import { AttemptRow, USAGE_FIELDS } from '@exgen/protocol';
import type { Side } from './comparison/side.ts';
import { type Findings, indexFindings } from './findings.ts';

type ExportedRow = AttemptRow & Findings & { labels: Record<string, string> };

/** Each name in these gets a column. Its prefix keeps it from another column's name, and from being a formula. */
const PREFIXES = { labels: 'label', verdicts: 'verdict', checks: 'check', metrics: 'metric' } as const;

/** The rows of a release, with their cases' labels and what the evaluators found. */
export function exportedRows({ plan, attempts, evaluations, labels }: Side): ExportedRow[] {
  const findingsOf = indexFindings(plan, evaluations);
  // A stratum need not be a label: it may be the language, or an extension.
  const byCase = new Map(plan.cases.map(({ id, strata }) => [id, { ...labels(id), ...strata }]));
  return attempts.map((row) => ({ ...row, labels: byCase.get(row.case) ?? {}, ...findingsOf(row) }));
}

/** The fields of a row in their order, with a column for each figure of `usage`. It yields some whole rows at a time. */
export function* attemptsCsvPieces(rows: readonly (AttemptRow & Partial<ExportedRow>)[]): Generator<string> {
  // Only a run with traces or prices has their columns.
  const fields = AttemptRow.keyof().options.filter((field) => rows.every((row) => row[field] !== undefined));
  const named = (Object.keys(PREFIXES) as (keyof typeof PREFIXES)[]).flatMap((group) =>
    [...new Set(rows.values().flatMap((row) => Object.keys(row[group] ?? {})))].map((name) => ({ group, name })),
  );
  const toCells = (row: (typeof rows)[number]): Cell[] => [
    ...fields.flatMap((field) =>
      field === 'usage' ? USAGE_FIELDS.map((figure) => row.usage[figure]) : [row[field] ?? null],
    ),
    ...named.map(({ group, name }) => (Object.hasOwn(row[group] ?? {}, name) ? (row[group]?.[name] ?? null) : null)),
  ];
  const header = fields.flatMap((field) => (field === 'usage' ? USAGE_FIELDS : [field]));
  yield csvLines([[...header, ...named.map(({ group, name }) => `${PREFIXES[group]}.${name}`)]]);
  for (const batch of batches(rows)) yield csvLines(batch.map(toCells));
}
