import type { CalibrateOptions } from '@exgen/calibration';
import { answer, note } from '@exgen/terminal';
import { Option } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag, repeated, wholeNumber } from '../command.ts';
import { EXIT } from '../exit.ts';

export function calibrate(program: ExgenCommand): void {
  program
    .dataCommand('calibrate', 'measure how often an evaluator is wrong')
    .examples('calibrate corpus', 'calibrate corpus --config style.yaml --out calibration.json')
    .argument('<corpus>', 'a folder of labelled exercises, with a corpus.yaml')
    .addOption(new Option('--evaluator <name>', 'a built-in: bundle or checks (default: checks)').conflicts('config'))
    .option('--config <file>', 'one entry of `evaluators`: a built-in with parameters, or a program')
    .addOption(
      new Option('--set <name=value>', 'a parameter of checks, such as solver.batch=DIR')
        .argParser(repeated)
        .conflicts(['config', 'evaluator']),
    )
    .option('--part <names>', 'only these parts, with commas between them', commaList)
    .option('--exercise <names>', 'only these exercises, with their overlays; * stands for any text', commaList)
    .option('--out <file>', 'save the calibration, for a release to carry')
    .option('--write <dir>', 'also write each item there as a bundle, for "exgen check"')
    .option('--concurrency <n>', 'evaluations at once', wholeNumber(1, 1024))
    .isolationOption()
    .toolOptions()
    .action(async (corpus: string, flags: JsonFlag & CalibrateOptions) => {
      const { calibrate, listMistakes, printCalibrated } = await import('@exgen/calibration');
      const { createControls } = await import('../controls.ts');
      const calibrated = await calibrate(corpus, flags, createControls());
      const { noteOpenRequests } = await import('../open-requests.ts');
      if (noteOpenRequests('Then run this command again.')) {
        process.exitCode = EXIT.notReady;
        return;
      }
      if (!calibrated) {
        note('Stopped before every item was judged, so there is no calibration.');
        process.exitCode = EXIT.stopped;
        return;
      }
      const { calibration } = calibrated;
      answer(flags, { ...calibration, ...listMistakes(calibrated) }, () => printCalibrated(calibrated));
      if (calibration.summary.overall.errors > 0) process.exitCode = EXIT.notReady;
    });
}
