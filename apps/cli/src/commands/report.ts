import type { Command } from 'commander';
import { dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';
import { answer } from '../terminal.ts';

export function report(program: Command): void {
  dataCommand(program, 'report', 'print rates, intervals and contrasts', 'report pilot')
    .argument('<run>', RUN_HELP)
    .action(async (run: string, flags: JsonFlag) => {
      const { runResults } = await import('@exgen/study');
      const { printSummary } = await import('../print/summary.ts');
      answer(flags, runResults(run).summary, printSummary);
    });
}
