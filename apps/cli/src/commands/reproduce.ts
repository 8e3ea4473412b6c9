import type { ReproduceOptions, Reproduction } from '@exgen/reproduce';
import { answer } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, encodingAdvice, type JsonFlag, repeated, wholeNumber } from '../command.ts';
import { EXIT } from '../exit.ts';

const EXIT_CODES: Record<Reproduction['result'], number> = {
  reproduced: EXIT.done,
  partial: EXIT.done,
  differs: EXIT.negative,
  not_verified: EXIT.negative,
  not_judged: EXIT.notReady,
};

export function reproduce(release: ExgenCommand): void {
  release
    .dataCommand('reproduce', 'evaluate the published candidates again, and list each verdict that differs')
    .examples('release reproduce release', 'release reproduce release --sample 5 --dataset tasks.jsonl')
    .argument('<dir>', 'the folder of a release')
    .option('--sample <n>', 'only so many cases, drawn at random', wholeNumber(1, 1_000_000))
    .option('--cases <ids>', 'only these cases, with commas between them', commaList)
    .option('--dataset <file>', "the study's dataset, for the private fields that the release withholds")
    .option('--config <file>', 'one entry of `evaluators`, in place of the published one with its id', repeated)
    .addOption(new Option('--fetch', 'download the packages that the release names').conflicts('offline'))
    .option('--concurrency <n>', 'evaluations at once', wholeNumber(1, 1024))
    .datasetOptions()
    .toolOptions()
    .action(async (folder: string, flags: JsonFlag & ReproduceOptions) => {
      const { reproduceRelease, printReproduction } = await import('@exgen/reproduce');
      const { createControls } = await import('../controls.ts');
      const controls = createControls();
      const reproduction = await reproduceRelease(folder, { ...flags, encodingAdvice }, controls);
      answer(flags, reproduction, printReproduction);
      process.exitCode = controls.stop.drain.aborted ? EXIT.stopped : EXIT_CODES[reproduction.result];
    });
}
