import { toJson } from '@exgen/files';
import { count } from '@exgen/protocol';
import type { Command } from 'commander';
import { type Measurement, measure } from './measure.ts';
import type { Score } from './score.ts';

export function consistency(program: Command): void {
  program
    .command('consistency')
    .description('score the check `consistent` against the labels of PECV-bench')
    .argument('<folder>', 'a checkout of ls1intum/PECV-bench')
    .option('--no-tests', "withhold the exercises' tests from the check")
    .option('--verbose', 'list every wrong finding and missed label')
    .option('--json', 'print everything as JSON')
    .action(async (folder: string, flags: { tests: boolean; verbose?: boolean; json?: boolean }) => {
      const measurement = await measure(folder, flags.tests);
      const lines = [...(flags.verbose ? errorsOf(measurement) : []), ...summaryOf(measurement)];
      process.stdout.write(flags.json ? toJson(measurement) : `${lines.join('\n')}\n`);
    });
}

function summaryOf({ total, categories, variants, originals, ms_per_variant }: Measurement): string[] {
  const row = (title: string, cells: (string | number)[]): string =>
    title.padEnd(24) + cells.map((cell) => String(cell).padStart(10)).join('');
  const scoreRow = ([title, { right, wrong, missed, precision, recall, f1 }]: [string, Score]): string =>
    row(title, [right, wrong, missed, ...[precision, recall, f1].map((ratio) => ratio?.toFixed(3) ?? '-')]);
  const having = (status: string): number => variants.filter((variant) => variant.status === status).length;
  return [
    row('Category', ['Right', 'Wrong', 'Missed', 'Precision', 'Recall', 'F1']),
    ...Object.entries({ ...categories, all: total }).map(scoreRow),
    '',
    `${count(variants.length, 'variant')}, ${ms_per_variant.toFixed(0)} ms each: ${having('fail')} fail, ${having('warn')} warn, ${having('pass')} pass.`,
    ...originals.flatMap(({ id, status, findings }) => [
      `Unchanged ${id}: ${status}`,
      ...findings.map(({ message }) => `  ${message}`),
    ]),
  ];
}

function errorsOf({ variants }: Measurement): string[] {
  const errors = variants.flatMap(({ id, wrong, missed }) => [
    ...wrong.map(({ category, message }) => `${id} wrong ${category}: ${message}`),
    ...missed.map(({ category }) => `${id} missed ${category}`),
  ]);
  return [...errors, ''];
}
