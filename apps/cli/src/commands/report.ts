import { answer, print, printCsv, warn } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag } from '../command.ts';

const FORMATS = ['text', 'markdown', 'latex', 'csv'] as const;

interface Flags extends JsonFlag {
  format: (typeof FORMATS)[number];
  table?: string[];
}

export function report(program: ExgenCommand): void {
  program
    .dataCommand('report', 'print the analysis, also as tables for a paper')
    .examples('report pilot', 'report pilot --format latex --table rates,contrasts > results.tex')
    .argument('<run>', 'a run (its folder or id), or the folder of a release')
    .addOption(new Option('--format <format>', 'of the tables').choices(FORMATS).default('text').conflicts('json'))
    .addOption(
      new Option(
        '--table <names>',
        'only these of rates, contrasts, evaluators, scores, pass-at-k, outcomes, failures, strata, time, tokens, cost, solver',
      )
        .argParser<string[]>(commaList)
        .conflicts('json'),
    )
    .action(async (run: string, flags: Flags) => {
      const { openResults } = await import('@exgen/results');
      const { buildReport, toLatex, toMarkdown, toReportCsv } = await import('@exgen/analysis');
      const { printReport } = await import('../print/summary.ts');
      answer(flags, openResults(run).summary, (summary) => {
        const built = buildReport(summary, flags.table);
        if (flags.table) for (const name of built.empty) warn(`These results have no figure for the table ${name}.`);
        if (flags.format === 'text') return printReport(built);
        if (flags.format !== 'csv')
          return print({ markdown: toMarkdown, latex: toLatex }[flags.format](built).trimEnd());
        printCsv(toReportCsv(built));
        for (const { text } of built.caveats) warn(text);
      });
    });
}
