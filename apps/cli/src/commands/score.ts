import type { ScoreOptions } from '@exgen/study';
import { answer, print } from '@exgen/terminal';
import { commaList, type ExgenCommand, type JsonFlag, wholeNumber } from '../command.ts';

type ScoreFlags = JsonFlag & ScoreOptions & { startDate?: string; endDate?: string };

export function score(program: ExgenCommand): void {
  program
    .dataCommand('score', "score a model's saved programs on a benchmark such as HumanEval+, and print pass@k")
    .examples(
      'score HumanEvalPlus.jsonl.gz samples.jsonl',
      'score apps/ mine.jsonl theirs.jsonl --split test --exclude-failing',
      'score test6.jsonl output.json --start-date 2025-01-01',
    )
    .argument('<dataset>', 'a file as it was downloaded, or a folder of shards')
    .argument('<samples...>', 'a file or folder of samples for each model')
    .option('--id <id>', "the run's name (default: from the files, so that the same command picks up the run)")
    .option('--repetitions <n>', 'the samples to score for each problem (default: all)', wholeNumber(1, 1000))
    .option('--field <name>', 'the field of the samples that has the program')
    .option('--partial', 'score only the problems that have samples, and pass over samples for others')
    .option('--exclude <ids>', 'leave these problems out', commaList)
    .option('--exclude-failing', 'leave out the problems whose reference solutions all fail here')
    .option('--limit <n>', 'take only the first problems', wholeNumber(1, 1_000_000))
    .option('--split <name>', 'of a folder that has several, such as test')
    .option('--start-date <day>', 'for LiveCodeBench: the first day, such as 2024-08-01')
    .option('--end-date <day>', 'for LiveCodeBench: the day at whose start the window ends')
    .option('--time-limit <time>', "for each test, such as 10s (default: that of the benchmark's harness)")
    .option('--concurrency <n>', 'the most programs at once (default: one for each core)', wholeNumber(1, 1024))
    .datasetOptions()
    .setOption()
    .isolationOption()
    .toolOptions()
    .action(async (dataset: string, samples: string[], { startDate, endDate, ...flags }: ScoreFlags) => {
      const { scoreSamples } = await import('@exgen/study');
      const { runResults } = await import('@exgen/results');
      const { buildReport } = await import('@exgen/analysis');
      const { displayPath } = await import('@exgen/files');
      const { createControls } = await import('../controls.ts');
      const { sayWhyUnfinished } = await import('../print/status.ts');
      const { warnOfErrors } = await import('../print/evaluation.ts');
      const { printReport } = await import('../print/summary.ts');
      const options = { ...flags, start_date: startDate, end_date: endDate };
      const scored = await scoreSamples(dataset, samples, options, createControls());
      const { folder, state, reasons, evaluators } = scored;
      const summary = state === 'finished' ? runResults(folder).summary : null;
      answer(flags, { ending: state, reasons, run: folder, evaluators, summary }, () => {
        if (!summary) return;
        printReport(buildReport(summary, ['pass-at-k', 'contrasts', 'outcomes']));
        print(`\nRun  ${displayPath(folder)}`);
      });
      warnOfErrors(evaluators);
      process.exitCode = sayWhyUnfinished(scored, 'the same command');
    });
}
