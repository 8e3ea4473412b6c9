import type { TestOptions } from '@exgen/checks';
import { answer } from '@exgen/terminal';
import type { Command } from 'commander';
import { dataCommand, isolationOption, type JsonFlag, withToolOptions } from '../options.ts';

export function testProgram(program: Command): void {
  const command = dataCommand(
    program,
    'test',
    "run one program against an exercise's tests, in the sandbox",
    'test collatz --program submission --json',
  )
    .argument('<exercise>', 'a bundle, or an exercise in any format that check reads')
    .option('--program <path>', 'a folder or a file (default: the solution)')
    .option('--time-limit <time>', 'for all tests, or for each io test (default: 20s)')
    .addOption(isolationOption());
  withToolOptions(command).action(async (path: string, flags: JsonFlag & TestOptions) => {
    const checks = await import('@exgen/checks');
    const { printTested } = await import('../print/tested.ts');
    answer(flags, await checks.testProgram(path, flags), printTested);
  });
}
