import type { TryRecord } from '@exgen/protocol';
import { RunDamaged } from './database.ts';
import { LEDGER_FILE, type TryId } from './layout.ts';

/** For each table that adds to a try: its column, and where that goes. */
const PARTS: Record<string, [column: string, add: (record: TryRecord, text: string) => void]> = {
  endings: ['ending', (record, text) => record.endings.push(JSON.parse(text))],
  candidates: ['candidate', (record, text) => (record.candidate = JSON.parse(text))],
  restored_retries: ['at', (record) => (record.retry_restored = true)],
  traceparents: [
    'traceparent',
    (record, text) => (record.trace = { parents: [...(record.trace?.parents ?? []), text], observation: null }),
  ],
  observations: [
    'observation',
    (record, text) => (record.trace = { parents: record.trace?.parents ?? [], observation: JSON.parse(text) }),
  ],
  origins: ['run', (record, text) => (record.reused_from = text)],
};

type Part = TryId & { text: string };

/** The rows of a query, one at a time. */
type Query = <Row>(sql: string) => Generator<Row, undefined>;

/** Each attempt's tries in turn. The tables are read side by side in one order, so that none is loaded whole. */
export function* readTries(folder: string, query: Query): Generator<TryRecord[]> {
  using opened = new DisposableStack();
  const open = (table: string, column: string): Generator<Part, undefined> =>
    opened.use(
      query<Part>(`SELECT attempt_id, number, ${column} AS text FROM ${table} ORDER BY attempt_id, number, rowid`),
    );
  const lacks = ({ attempt_id, number }: TryId): RunDamaged =>
    new RunDamaged(folder, `${LEDGER_FILE} lacks try ${number} of ${attempt_id}.`);
  const cursors = Object.entries(PARTS).map(([table, [column, add]]) => {
    const rows = open(table, column);
    return { rows, add, row: rows.next().value };
  });

  let tries: TryRecord[] = [];
  for (const { attempt_id, number, text } of open('tries', 'at')) {
    if (tries[0] && tries[0].attempt_id !== attempt_id) {
      yield tries;
      tries = [];
    }
    if (number !== tries.length + 1) throw lacks({ attempt_id, number: tries.length + 1 });
    const record: TryRecord = {
      attempt_id,
      number,
      started_at: text,
      endings: [],
      candidate: null,
      retry_restored: false,
    };
    for (const cursor of cursors) {
      while (cursor.row?.attempt_id === attempt_id && cursor.row.number === number) {
        cursor.add(record, cursor.row.text);
        cursor.row = cursor.rows.next().value;
      }
    }
    tries.push(record);
  }
  for (const { row } of cursors) if (row) throw lacks(row);
  if (tries.length > 0) yield tries;
}
