import { answer } from '@exgen/terminal';
import type { Command } from 'commander';
import { dataCommand, type JsonFlag, RUN_HELP } from '../options.ts';

export function show(program: Command): void {
  dataCommand(program, 'show', "show one attempt's tries, files and checks", 'show pilot collatz.mine.1')
    .argument('<run>', RUN_HELP)
    .argument('<attempt>', '<case>.<system>.<repetition>')
    .action(async (run: string, attempt: string, flags: JsonFlag) => {
      const { attemptDetails } = await import('@exgen/results');
      const { printAttempt } = await import('../print/attempt.ts');
      answer(flags, attemptDetails(run, attempt), printAttempt);
    });
}
