import type { CheckedExercise, CheckOptions } from '@exgen/checks';
import { answer, note, print, withProgress } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag, repeated } from '../command.ts';
import { EXIT } from '../exit.ts';

export function check(program: ExgenCommand): void {
  program
    .dataCommand('check', 'say what is wrong with exercises, in the format that they have')
    .examples(
      'check week-1/',
      'check . --watch',
      'check export.zip --format junit > report.xml',
      'check . --since origin/main --format github',
      'check . --solution mine.py',
      'check . --set solver.model=NAME --set solver.batch=replies',
    )
    .argument('<path...>', 'an exercise, a folder of them, a zip file, or a file that exercises use')
    .addOption(
      new Option('--format <format>', 'of the report').choices(['text', 'json', 'junit', 'github']).default('text'),
    )
    .option('--watch', 'keep running, and check again what a save changes')
    .option('--since <ref>', 'only the exercises that have changed since this git branch or commit')
    .option('--no-cache', 'check again also what has not changed, and keep no result')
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
    .action(
      async (
        paths: string[],
        flags: JsonFlag & CheckOptions & { format: string; verbose?: boolean; watch?: boolean },
      ) => {
        const format = flags.json ? 'json' : flags.format;
        if (flags.watch) return watch(paths, flags, format);
        const { checkPaths } = await import('@exgen/checks');
        const { printChecked, printTotals } = await import('../print/checked.ts');
        const { toJunit } = await import('../print/junit.ts');
        const { toAnnotations } = await import('../print/github.ts');
        const { noteOpenRequests } = await import('../open-requests.ts');
        let [done, total] = [0, 0];
        const onChecked = (exercise: CheckedExercise): void => {
          done++;
          if (format === 'text') printChecked(exercise, flags.verbose ? 'all' : total === 1 ? 'checks' : 'faults');
          if (format === 'github') for (const line of toAnnotations(exercise)) print(line);
        };
        const exercises = await withProgress(
          () => (total > 0 ? `Checking: ${done} of ${total} done` : 'Looking for exercises'),
          () => checkPaths(paths, flags, onChecked, note, (amount) => (total = amount)),
        );
        if (exercises.length === 0) note('No exercise uses the changed files, so none was checked.');
        answer({ json: format === 'json' }, { exercises }, () =>
          format === 'junit' ? print(toJunit(exercises)) : printTotals(exercises, format === 'github'),
        );
        noteOpenRequests('Then run this command again.');
        if (exercises.some(({ solver }) => solver?.open)) process.exitCode = EXIT.notReady;
        else if (exercises.some(({ verdict }) => verdict === 'rejected')) process.exitCode = EXIT.negative;
        else if (exercises.some(({ refused }) => refused)) process.exitCode = EXIT.input;
        else if (exercises.some(({ verdict }) => verdict === 'error')) process.exitCode = EXIT.notReady;
      },
    );
}

async function watch(paths: string[], flags: CheckOptions & { verbose?: boolean }, format: string): Promise<void> {
  const { watchPaths } = await import('@exgen/checks');
  const { ExgenError } = await import('@exgen/protocol');
  const { watchPrinter } = await import('../print/watch.ts');
  if (format !== 'text' && format !== 'json')
    throw new ExgenError('input', `--watch prints text or JSON. Leave it out for --format ${format}.`);
  await watchPaths(paths, flags, watchPrinter({ json: format === 'json', verbose: flags.verbose }));
}
