import type { ExportOptions, ImportOptions, JudgeOptions, SampleOption } from '@exgen/review';
import { answer, note, warn } from '@exgen/terminal';
import { Option } from 'commander';
import { type ExgenCommand, encodingAdvice, type JsonFlag, RUN_HELP, wholeNumber } from '../command.ts';
import { EXIT } from '../exit.ts';

export function review(program: ExgenCommand): void {
  const group = program.command('review').description('have people rate a blinded sample of the exercises');
  group.examples('review export pilot --out for-raters', 'review import pilot first.xlsx second.csv');
  const command = (name: string, summary: string, ...examples: string[]): ExgenCommand =>
    group
      .dataCommand(name, summary)
      .examples(...examples.map((rest) => `review ${name} ${rest}`))
      .argument('<run>', RUN_HELP);
  const sample = (): Option => new Option('--sample <id>', 'of a run with several (default: the last one worked on)');

  command('export', 'write a blinded sample, a rubric and a sheet', 'pilot --out for-raters --size 30')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--size <n>', 'the most attempts, in equal shares for the systems (default: 40)', wholeNumber(1, 5000))
    .option('--seed <n>', "decides the sample and its order (default: the plan's)", wholeNumber(0, 2 ** 31 - 1))
    .addOption(
      new Option('--from <attempts>', 'whole candidates whatever their verdict, or only the successes')
        .choices(['delivered', 'successes'])
        .default('delivered'),
    )
    .action(async (run: string, flags: JsonFlag & ExportOptions) => {
      const { exportReview, printExported } = await import('@exgen/review');
      const exported = await exportReview(run, flags);
      exported.warnings.forEach(warn);
      answer(flags, exported, printExported);
    });

  command('import', 'read filled sheets, and report on them', 'pilot first.xlsx second.csv')
    .argument('<sheet...>', "an .xlsx, .ods or .csv file; it replaces its rater's earlier sheet")
    .option('--rater <name>', 'for a sheet that names no rater')
    .option('--sample <id>', 'refuse the sheets of any other sample')
    .encodingOption('a CSV file')
    .action(async (run: string, sheets: string[], flags: JsonFlag & ImportOptions) => {
      const { importReview, printImported } = await import('@exgen/review');
      const imported = await importReview(run, sheets, { ...flags, encodingAdvice });
      imported.warnings.forEach(warn);
      answer(flags, imported, printImported);
    });

  command('report', 'print alpha, the ratings by system, and agreement with the evaluators', 'pilot')
    .addOption(sample())
    .action(async (run: string, flags: JsonFlag & SampleOption) => {
      const { reviewReport, printReview } = await import('@exgen/review');
      answer(flags, reviewReport(run, flags), printReview);
    });

  command('withdraw', "stop counting a rater's sheet", 'pilot rater-2')
    .argument('<rater>', 'the name in the sheet')
    .addOption(sample())
    .action(async (run: string, rater: string, flags: JsonFlag & SampleOption) => {
      const { withdrawRater, printReview } = await import('@exgen/review');
      answer(flags, withdrawRater(run, rater, flags), printReview);
    });

  command('judge', 'let a model flag items of the sample; model-labelled', 'pilot --config judge.yaml')
    .requiredOption('--config <file>', "the model's settings: base_url, model, api_key_env and so on")
    .option('--retry', 'ask again where the reply was of no use')
    .option('--concurrency <n>', "requests at once (default: the run's)", wholeNumber(1, 1024))
    .addOption(sample())
    .action(async (run: string, flags: JsonFlag & JudgeOptions) => {
      const { judgeReview, printJudges } = await import('@exgen/review');
      const { createControls } = await import('../controls.ts');
      const controls = createControls();
      const judged = await judgeReview(run, flags, controls);
      answer(flags, judged, printJudges);
      if (judged.remaining === 0) return;
      if (!(await import('../open-requests.ts')).noteOpenRequests()) judged.failures.forEach(warn);
      note(`Items left: ${judged.remaining}. The same command continues with them.`);
      process.exitCode = controls.stop.drain.aborted ? EXIT.stopped : EXIT.notReady;
    });
}
