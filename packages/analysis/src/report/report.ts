import { ExgenError, type Summary, suggest } from '@exgen/protocol';
import { type Caveat, listCaveats } from '../caveats.ts';
import { contrastsTable } from './contrasts-table.ts';
import { evaluatorsTable, failuresTable, outcomesTable } from './count-tables.ts';
import { costsTable, timeTable, tokensTable } from './effort-tables.ts';
import { passTable } from './pass-table.ts';
import { describeDesign, ratesTable, scoresTable, strataTable } from './rate-tables.ts';
import { solverTable } from './solver-table.ts';
import { oneLine, type Table } from './table.ts';

const TABLES = new Map<string, (summary: Summary) => Table>([
  ['rates', ratesTable],
  ['contrasts', contrastsTable],
  ['evaluators', evaluatorsTable],
  ['scores', scoresTable],
  ['pass-at-k', passTable],
  ['outcomes', outcomesTable],
  ['failures', failuresTable],
  ['strata', strataTable],
  ['time', timeTable],
  ['tokens', tokensTable],
  ['cost', costsTable],
  ['solver', solverTable],
]);

/** A table is often copied alone, so each caption repeats the caveats that bear on all of its figures. */
const FLAGS: Partial<Record<Caveat['kind'], string>> = {
  illustrative: 'Illustrative data.',
  unsandboxed: 'Evaluated without a sandbox.',
  unconfined: "Judged by the authors' own program, outside the sandbox.",
  amended: 'Amended after the start.',
  cached: 'Some replies came from a cache.',
  pilot: 'A pilot.',
  partial: 'Some problems or samples are left out.',
  missing: 'Some results are missing, and none of those counts as a success.',
};

export interface Report {
  id: string;
  heading: string;
  confidence: number;
  tables: (Table & { name: string })[];
  /** The names of the tables that have nothing to show. */
  empty: string[];
  caveats: Caveat[];
}

/** The tables with these names, in that order. */
export function buildReport(summary: Summary, names: readonly string[] = [...TABLES.keys()]): Report {
  const caveats = listCaveats(summary).map(({ kind, text }) => ({ kind, text: oneLine(text) }));
  const flags = new Set(caveats.flatMap(({ kind }) => FLAGS[kind] ?? []));
  const tables = [...new Set(names)].map((name) => {
    const table = TABLES.get(name)?.(summary);
    if (!table) throw new ExgenError('input', `There is no table "${name}". ${suggest(name, [...TABLES.keys()])}`);
    return {
      ...table,
      name,
      caption: oneLine([table.caption, ...flags].join(' ')),
      header: table.header.map(oneLine),
      rows: table.rows.map((row) => row.map(oneLine)),
      notes: table.notes?.map(oneLine),
    };
  });
  return {
    id: summary.id,
    heading: oneLine(`${summary.id}: ${describeDesign(summary)}`),
    confidence: summary.confidence,
    tables: tables.filter(({ rows }) => rows.length > 0),
    empty: tables.filter(({ rows }) => rows.length === 0).map(({ name }) => name),
    caveats,
  };
}
