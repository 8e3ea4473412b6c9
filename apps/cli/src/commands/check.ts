import type { CheckOptions } from '@exgen/checks';
import { answer, note, print } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag, repeated } from '../command.ts';
import { EXIT } from '../exit.ts';

export function check(program: ExgenCommand): void {
  program
    .dataCommand('check', 'say what is wrong with exercises, in the format that they have')
    .examples(
      'check week-1/',
      'check export.zip --format junit > report.xml',
      'check . --solution mine.py',
      'check . --set solver.model=NAME --set solver.batch=replies',
    )
    .argument('<path...>', 'an exercise, a folder of them, or a zip file')
    .addOption(new Option('--format <format>', 'of the report').choices(['text', 'json', 'junit']).default('text'))
    .option('--only <checks>', 'run only these, with commas between them', commaList)
    .option('--skip <checks>', 'do not run these', commaList)
    .option('--brief <text>', 'the brief, or a file that contains it')
    .option('--case <file>', "one case, or a dataset whose ids are the exercises' names")
    .option(
      '--programs <folder>',
      "programs of unknown quality, such as students' submissions: a file or a folder each",
    )
    .option('--time-limit <time>', "for the solution's tests (default: 20s)")
    .option('--set <name=value>', 'a parameter, such as mutants=60, solver.model=NAME or budget.cost=1', repeated)
    .option('--verbose', 'show what passed too, in full')
    .isolationOption()
    .looseOptions()
    .toolOptions()
    .action(async (paths: string[], flags: JsonFlag & CheckOptions & { format: string; verbose?: boolean }) => {
      const { checkPaths } = await import('@exgen/checks');
      const { printChecked, printTotals } = await import('../print/checked.ts');
      const { toJunit } = await import('../print/junit.ts');
      const { noteOpenRequests } = await import('../open-requests.ts');
      const format = flags.json ? 'json' : flags.format;
      const exercises = await checkPaths(
        paths,
        flags,
        (exercise, total) => {
          if (format === 'text') printChecked(exercise, flags.verbose ? 'all' : total === 1 ? 'checks' : 'faults');
        },
        note,
      );
      answer({ json: format === 'json' }, { exercises }, () =>
        format === 'junit' ? print(toJunit(exercises)) : printTotals(exercises),
      );
      noteOpenRequests('Then run this command again.');
      if (exercises.some(({ solver }) => solver?.open)) process.exitCode = EXIT.notReady;
      else if (exercises.some(({ verdict }) => verdict === 'rejected')) process.exitCode = EXIT.negative;
      else if (exercises.some(({ refused }) => refused)) process.exitCode = EXIT.input;
      else if (exercises.some(({ verdict }) => verdict === 'error')) process.exitCode = EXIT.notReady;
    });
}
