import { structuredPatch } from 'diff';

const MOST_LINES = 40;

/** The hunks of a unified diff. */
export function unifiedDiff(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 1 });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines: own }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...own.filter((line) => !line.startsWith('\\')).map((line) => line.slice(0, 300)),
  ]);
  if (lines.length <= MOST_LINES) return lines.join('\n');
  const tail = MOST_LINES / 4;
  return [
    ...lines.slice(0, MOST_LINES - tail),
    ` [${lines.length - MOST_LINES} more lines]`,
    ...lines.slice(-tail),
  ].join('\n');
}
