/** Text, or a figure's text beside the value that it sorts by. */
export type Cell = string | [text: string, value: number | null];

export interface TableRow {
  href: string;
  /** Of its case. */
  title?: string;
  tone: string;
  sign: string;
  outcome: string;
  checks: string[];
  cells: Cell[];
}

export const COLUMNS = ['case', 'system', 'repetition', 'outcome', 'reason', 'score', 'time', 'tokens', 'cost'];
export const PAGE_SIZE = 100;

export function cellText(cell: Cell | undefined): string {
  return (typeof cell === 'string' ? cell : cell?.[0]) ?? '';
}

/** The rows that a URL asks for: `q`, `system`, `outcome`, `check`, and `sort`, which descends with a leading `-`. */
export function select(rows: readonly TableRow[], query: URLSearchParams): TableRow[] {
  const words = (query.get('q') ?? '').toLowerCase().split(/\s+/);
  const [system, outcome, check] = ['system', 'outcome', 'check'].map((name) => query.get(name));
  const found = rows.filter(({ cells, ...row }) => {
    // The first three cells make the attempt's id.
    const text = `${cells.slice(0, 5).map(cellText).join('.')} ${row.title ?? ''}`.toLowerCase();
    return (
      (!system || cells[1] === system) &&
      (!outcome || row.outcome === outcome) &&
      (!check || row.checks.includes(check)) &&
      words.every((word) => text.includes(word))
    );
  });
  const sort = query.get('sort') ?? '';
  const column = COLUMNS.indexOf(sort.replace(/^-/, ''));
  return column < 0 ? found : found.sort(byColumn(column, sort.startsWith('-') ? -1 : 1));
}

/** An unknown figure is neither small nor large, so it comes last in both directions. */
function byColumn(column: number, direction: number): (a: TableRow, b: TableRow) => number {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return ({ cells: { [column]: a = '' } }, { cells: { [column]: b = '' } }) => {
    if (typeof a === 'string' || typeof b === 'string') return direction * compare(cellText(a), cellText(b));
    return a[1] === null || b[1] === null ? Number(a[1] === null) - Number(b[1] === null) : direction * (a[1] - b[1]);
  };
}
