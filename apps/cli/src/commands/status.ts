import { answer } from '@exgen/terminal';
import type { Command } from 'commander';
import { dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';

export function status(program: Command): void {
  dataCommand(program, 'status', 'count the attempts by outcome, also while the run goes on', 'status pilot')
    .argument('<run>', RUN_HELP)
    .action(async (run: string, flags: JsonFlag) => {
      const { runStatus } = await import('@exgen/results');
      const { printStatus } = await import('../print/status.ts');
      answer(flags, runStatus(run), printStatus);
    });
}
