import { ExgenError, type Standings, suggest } from '@exgen/protocol';
import { type Caveat, listCaveats, listFlags } from '../caveats.ts';
import { contrastsTable } from './contrasts-table.ts';
import { evaluatorsTable, failuresTable, outcomesTable } from './count-tables.ts';
import { costsTable, timeTable, tokensTable } from './effort-tables.ts';
import { type Measures, metricsTable, ratingsTable } from './measure-tables.ts';
import { passTable } from './pass-table.ts';
import { describeDesign, ratesTable, scoresTable, strataTable } from './rate-tables.ts';
import { solverTable } from './solver-table.ts';
import { studiesTable } from './studies-table.ts';
import { oneLine, type Table } from './table.ts';

const TABLES = new Map<string, (summary: Standings, measures: Measures) => Table>([
  ['rates', ratesTable],
  ['contrasts', contrastsTable],
  ['studies', studiesTable],
  ['evaluators', evaluatorsTable],
  ['scores', scoresTable],
  ['pass-at-k', passTable],
  ['outcomes', outcomesTable],
  ['failures', failuresTable],
  ['strata', strataTable],
  ['metrics', metricsTable],
  ['ratings', ratingsTable],
  ['time', timeTable],
  ['tokens', tokensTable],
  ['cost', costsTable],
  ['solver', solverTable],
]);

export interface Report {
  id: string;
  heading: string;
  confidence: number;
  tables: (Table & { name: string })[];
  /** The names of the tables that have nothing to show. */
  empty: string[];
  caveats: Caveat[];
}

/** The tables with these names, in that order. `measures` has what no summary does. */
export function buildReport(
  summary: Standings,
  names: readonly string[] = [...TABLES.keys()],
  measures: Measures = {},
): Report {
  const caveats = listCaveats(summary).map(({ kind, text }) => ({ kind, text: oneLine(text) }));
  const flags = listFlags(summary);
  const tables = [...new Set(names)].map((name) => {
    const table = TABLES.get(name)?.(summary, measures);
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
