import type { StrengthenOptions } from '@exgen/strengthen';
import { answer, withProgress } from '@exgen/terminal';
import { Option } from 'commander';
import { type ExgenCommand, type JsonFlag, repeated } from '../command.ts';
import { EXIT } from '../exit.ts';

export function strengthen(program: ExgenCommand): void {
  program
    .dataCommand('strengthen', 'write the tests that exercises lack')
    .examples('strengthen week-1/', 'strengthen week-1/median --write --programs submissions/')
    .argument('<path...>', 'an exercise, or a folder of them')
    .addOption(new Option('--write', 'add the new files to the exercises, in place of printing them').conflicts('out'))
    .option('--out <folder>', 'write a whole copy of each exercise there')
    .option(
      '--programs <folder>',
      "programs of unknown quality, such as students' submissions: a file or a folder each",
    )
    .option('--time-limit <time>', "for the solution's tests (default: 20s)")
    .option('--set <name=value>', 'a parameter of the checks, such as seed=2 or solver.model=NAME', repeated)
    .isolationOption()
    .looseOptions()
    .toolOptions()
    .action(async (paths: string[], flags: JsonFlag & StrengthenOptions) => {
      const { printAdvice, printStrengthened, strengthenPaths } = await import('@exgen/strengthen');
      const exercises = await withProgress('Looking for missing tests', () =>
        strengthenPaths(paths, flags, (exercise) => flags.json || printStrengthened(exercise)),
      );
      answer(flags, { exercises }, () => printAdvice(exercises));
      (await import('../open-requests.ts')).noteOpenRequests('Then run this command again.');
      if (exercises.some(({ status }) => status === 'refused')) process.exitCode = EXIT.input;
      else if (exercises.some(({ status }) => status === 'error' || status === 'waiting'))
        process.exitCode = EXIT.notReady;
    });
}
