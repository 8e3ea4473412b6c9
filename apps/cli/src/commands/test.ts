import type { TestOptions } from '@exgen/checks';
import { answer, withProgress } from '@exgen/terminal';
import type { ExgenCommand, JsonFlag } from '../command.ts';

export function testProgram(program: ExgenCommand): void {
  program
    .dataCommand('test', "run one program against an exercise's tests, in the sandbox")
    .examples('test collatz --program submission --json')
    .argument('<exercise>', 'a bundle, or an exercise in any format that check reads')
    .option('--program <path>', 'a folder or a file (default: the solution)')
    .option('--time-limit <time>', 'for all tests, or for each io test (default: 20s)')
    .isolationOption()
    .toolOptions()
    .action(async (path: string, flags: JsonFlag & TestOptions) => {
      const checks = await import('@exgen/checks');
      const { printTested } = await import('../print/tested.ts');
      answer(flags, await withProgress('Testing', () => checks.testProgram(path, flags)), printTested);
    });
}
