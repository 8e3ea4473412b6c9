import type { Combined, Metric, Report } from '@exgen/analysis';
import { answer, note, print, printCsv, warn } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag } from '../command.ts';

const FORMATS = ['text', 'markdown', 'latex', 'csv'] as const;

interface Flags extends JsonFlag {
  format: (typeof FORMATS)[number];
  table?: string[];
  metrics?: string[];
  figures?: string;
}

export function report(program: ExgenCommand): void {
  const names = (flags: string, help: string): Option =>
    new Option(flags, help).argParser<string[]>(commaList).conflicts('json');
  program
    .dataCommand('report', 'print the analysis of one study or several, also as tables and figures for a paper')
    .examples(
      'report pilot',
      'report pilot --format latex --table rates,contrasts --figures figures > results.tex',
      'report ours/release theirs/release',
    )
    .argument('<run...>', 'a run (its folder or id), a release, or a folder of releases; several make one table')
    .addOption(new Option('--format <format>', 'of the tables').choices(FORMATS).default('text').conflicts('json'))
    .addOption(
      names(
        '--table <names>',
        'only these of rates, contrasts, studies, evaluators, scores, pass-at-k, outcomes, failures, strata, metrics, ratings, time, tokens, cost, solver',
      ),
    )
    .addOption(names('--metrics <names>', 'only these in the table of metrics'))
    .option('--figures <dir>', 'also save the figures there, as SVG')
    .action(async (sources: string[], flags: Flags) => {
      const { openStudies } = await import('@exgen/results');
      const { toLatex, toMarkdown, toReportCsv } = await import('@exgen/analysis');
      const { printReport } = await import('../print/summary.ts');
      const combined = openStudies(sources);
      combined.warnings.forEach(warn);
      const built = await tabulate(combined, flags);
      if (flags.figures !== undefined) {
        const { saveFigures } = await import('@exgen/site');
        note(`Saved ${saveFigures(combined.summary, flags.figures).join(', ')} in ${flags.figures}.`);
      }
      answer(flags, combined.summary, () => {
        if (flags.table) for (const name of built.empty) warn(describeEmpty(name));
        if (flags.format === 'text') return printReport(built);
        if (flags.format !== 'csv')
          return print({ markdown: toMarkdown, latex: toLatex }[flags.format](built).trimEnd());
        printCsv(toReportCsv(built));
        for (const { text } of built.caveats) warn(text);
      });
    });
}

async function tabulate(combined: Combined, { table, metrics: chosen, json }: Flags): Promise<Report> {
  const { buildReport, listMetrics } = await import('@exgen/analysis');
  const { summary, entries } = combined;
  const shows = (name: string): boolean => !json && (table?.includes(name) ?? true);
  const metrics = shows('metrics') ? await choose(listMetrics(entries, summary), chosen) : [];
  const mayHaveRatings = shows('ratings') && entries.some(({ side }) => side.kind === 'run');
  const ratings = mayHaveRatings ? (await import('@exgen/review')).listRatings(combined) : [];
  return buildReport(summary, table, { metrics, ratings });
}

async function choose(metrics: Metric[], chosen: string[] | undefined): Promise<Metric[]> {
  const { ExgenError, suggest } = await import('@exgen/protocol');
  const byName = Map.groupBy(metrics, ({ name }) => name);
  return [...new Set(chosen ?? byName.keys())].flatMap((name) => {
    const rows = byName.get(name);
    if (!rows)
      throw new ExgenError('input', `No verdict has the metric "${name}". ${suggest(name, [...byName.keys()])}`);
    return rows;
  });
}

function describeEmpty(table: string): string {
  const hint =
    table === 'ratings' ? ' They come from "exgen review import", and are in the run, not in its release.' : '';
  return `These results have no figure for the table ${table}.${hint}`;
}
