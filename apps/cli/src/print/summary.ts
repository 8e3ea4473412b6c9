import { buildReport, type Report } from '@exgen/analysis';
import type { Summary } from '@exgen/protocol';
import { paint, print, printCaveat, printTable } from '@exgen/terminal';

export function printSummary(summary: Summary): void {
  printReport(buildReport(summary));
}

export function printReport({ heading, tables, caveats }: Report): void {
  print(heading);
  for (const { text } of caveats) printCaveat(text);
  for (const { title, header, rows, textColumns, prose, notes = [] } of tables) {
    print('');
    if (prose) print(prose.join('\n\n'));
    else {
      print(paint.stdout('dim', title));
      printTable([header, ...rows], textColumns);
      for (const note of notes) print(note);
    }
  }
}
