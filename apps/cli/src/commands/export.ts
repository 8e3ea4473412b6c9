import { printCsv, printJson, warn } from '@exgen/terminal';
import { type Command, Option } from 'commander';
import { dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';

export function exportRows(program: Command): void {
  dataCommand(program, 'export', 'print one row for every planned attempt', 'export pilot --format csv > attempts.csv')
    .argument('<run>', RUN_HELP)
    .addOption(new Option('--format <format>', 'of the rows').choices(['jsonl', 'csv']).default('jsonl'))
    .action(async (run: string, flags: JsonFlag & { format: string }) => {
      const { runResults } = await import('@exgen/results');
      const { attemptsCsvPieces, caveatsOf } = await import('@exgen/analysis');
      const { batches } = await import('@exgen/files');
      const { attempts, summary } = runResults(run);
      for (const { text } of caveatsOf(summary).filter(({ kind }) => kind === 'illustrative')) warn(text);
      if (flags.json) printJson(JSON.stringify(attempts, null, 2));
      else if (flags.format === 'csv') for (const piece of attemptsCsvPieces(attempts)) printCsv(piece);
      else for (const rows of batches(attempts)) printJson(rows.map((row) => JSON.stringify(row)).join('\n'));
    });
}
