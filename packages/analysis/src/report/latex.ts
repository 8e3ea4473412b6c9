import type { Report } from './report.ts';

const COMMANDS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '`': '\\textasciigrave{}',
  // In the default font encoding, these four would print as other signs.
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\texttt{\\char34}',
  // After the \\ that ends a row, these two would be read as its arguments.
  '[': '{[}',
  '*': '{*}',
  ']': '{]}',
  '“': '\\textquotedblleft{}',
  '”': '\\textquotedblright{}',
  '≥': '$\\geq$',
  '×': '$\\times$',
};

/** A float cannot break across pages. */
const MOST_ROWS = 36;

/** Floats to `\input`, which need only booktabs. The caveats are above the rows of the first. */
export function toLatex({ id, tables, caveats }: Report): string {
  const floats = tables.flatMap(split).map(({ name, title, caption, header, rows, textColumns, notes = [] }, index) => {
    const line = (cells: string[]): string => `    ${cells.join(' & ')} \\\\`;
    const show = (cell: string, at: number): string =>
      at < textColumns ? escapeText(cell) : escapeText(cell).replace(/-(?=\d)/g, () => '$-$');
    const remark = (text: string): string => `{\\footnotesize\\raggedright ${escapeText(text)}\\par}`;
    return [
      '\\begin{table}[htbp]',
      '  \\centering\\small\\setlength{\\tabcolsep}{4pt}',
      `  \\caption[${escapeText(title)}]{${escapeText(title)}. ${escapeText(caption)}}`,
      `  \\label{tab:${id.replace(/[^A-Za-z0-9]/g, '-')}-${name}}\\smallskip`,
      ...(index === 0 ? caveats : []).map(({ text }) => `  \\par${remark(text)}\\smallskip`),
      `  \\begin{tabular}{@{}${'l'.repeat(textColumns).padEnd(header.length, 'r')}@{}}`,
      '    \\toprule',
      line(header.map(escapeText)),
      '    \\midrule',
      ...rows.map((row) => line(row.map(show))),
      '    \\bottomrule',
      '  \\end{tabular}',
      ...notes.map((text) => `  \\par\\smallskip${remark(text)}`),
      '\\end{table}',
    ].join('\n');
  });
  return `${['% Needs \\usepackage{booktabs}.', ...floats].join('\n\n')}\n`;
}

function split(table: Report['tables'][number]): Report['tables'] {
  const parts = Math.ceil(table.rows.length / MOST_ROWS);
  const size = Math.ceil(table.rows.length / parts);
  return Array.from({ length: parts }, (_, at) => ({
    ...table,
    ...(at > 0 && { name: `${table.name}-${at + 1}`, title: `${table.title}, continued` }),
    rows: table.rows.slice(at * size, (at + 1) * size),
    notes: at === parts - 1 ? table.notes : [],
  }));
}

function escapeText(text: string): string {
  return (
    text
      .replace(/[\\~^`<>|"[*\]“”≥×{}$&#_%]/g, (sign) => COMMANDS[sign] ?? `\\${sign}`)
      // Two of these in a row would print as one dash or quotation mark.
      .replace(/([-',])(?=\1)/g, '$1{}')
  );
}
