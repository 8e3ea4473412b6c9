import type { Report } from './report.ts';
import type { Table } from './table.ts';

/** In GitHub's dialect. */
export function toMarkdown({ heading, caveats, tables }: Report): string {
  const blocks = [
    `# ${escapeText(heading)}`,
    caveats.map(({ text }) => `- ${escapeBlock(text)}`).join('\n'),
    ...tables.flatMap((table) => [
      `## ${table.title}`,
      grid(table),
      ...[table.caption, ...(table.notes ?? [])].map(escapeBlock),
    ]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function grid({ header, rows, textColumns }: Table): string {
  const [head = [], ...body] = [header, ...rows].map((row) => row.map(escapeText));
  const widths = head.map((cell, at) =>
    body.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), Math.max(4, cell.length)),
  );
  const rule = widths.map((width, at) => (at < textColumns ? '-'.repeat(width) : ':'.padStart(width, '-')));
  const pad = (cell: string, at: number): string => cell[at < textColumns ? 'padEnd' : 'padStart'](widths[at] ?? 0);
  return [head, rule, ...body].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

/** An underscore within a word is not markup, and most ids have one. */
function escapeText(text: string): string {
  return text.replace(/[\\`*[\]<>|&~#$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g, '\\$&');
}

/** At the start of a paragraph, more would begin a list. */
function escapeBlock(text: string): string {
  return escapeText(text).replace(/^(\d+(?=[.)])|(?=[-+]))/, '$1\\');
}
