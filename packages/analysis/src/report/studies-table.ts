import { digestHex, type Standings } from '@exgen/protocol';
import { layOut, type Table } from './table.ts';

export function studiesTable({ studies = [] }: Standings): Table {
  const rows = studies.flatMap(({ systems, ...study }) => Object.keys(systems).map((system) => ({ system, ...study })));
  return {
    title: 'Studies',
    caption:
      "Where each system's attempts come from. The kind is that of the study's own release, and not of this table.",
    textColumns: 4,
    ...layOut(rows, [
      ['System', ({ system }) => system],
      ['Study', ({ name }) => name],
      ['Kind', ({ kind }) => kind],
      ['Plan digest', ({ plan_digest }) => digestHex(plan_digest).slice(0, 12)],
      ['Repetitions', ({ repetitions }) => String(repetitions)],
    ]),
    records: rows.map(({ name, title: _, ...row }) => ({ ...row, from_study: name })),
  };
}
