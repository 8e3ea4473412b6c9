import type { StudyOptions } from '@exgen/study';
import type { Command } from 'commander';
import {
  CONFIG_HELP,
  calibrationOption,
  dataCommand,
  isolationOption,
  type JsonFlag,
  noPauseOption,
  withToolOptions,
} from '../options.ts';
import { answer, print } from '../terminal.ts';

export function study(program: Command): void {
  const command = dataCommand(
    program,
    'study',
    'run, evaluate, release and build the site; picks up where it stopped',
    'study benchmark.yaml',
  )
    .argument('<config>', CONFIG_HELP)
    .option('--id <id>', "the run's name (default: the config's id)")
    .option('--amend', 'adopt a changed evaluator, analysis or toolchain; the release lists it')
    .addOption(calibrationOption())
    .addOption(noPauseOption())
    .addOption(isolationOption());
  withToolOptions(command).action(async (config: string, flags: JsonFlag & StudyOptions) => {
    const [{ runStudy }, { buildSite }, { displayPath }] = await Promise.all([
      import('@exgen/study'),
      import('@exgen/site'),
      import('@exgen/files'),
    ]);
    const [{ createControls }, { printSummary }, { sayWhyUnfinished }, { warnOfErrors }, { printCarried }] =
      await Promise.all([
        import('../controls.ts'),
        import('../print/summary.ts'),
        import('../print/status.ts'),
        import('../print/evaluation.ts'),
        import('../print/calibration.ts'),
      ]);
    const { published, folder, state, reasons, evaluators } = await runStudy(
      config,
      flags,
      buildSite,
      createControls(),
    );
    const { release = null, site = null, summary = null } = published ?? {};
    const calibration = published?.manifest.calibration ?? null;
    answer(flags, { ending: state, reasons, run: folder, release, site, evaluators, summary, calibration }, () => {
      if (!published) return;
      printSummary(published.summary);
      print('');
      printCarried(published);
      print(`\nRun      ${displayPath(folder)}\nRelease  ${displayPath(published.release)} (verified)`);
      print(`Site     ${displayPath(published.site)}/index.html`);
    });
    warnOfErrors(evaluators);
    process.exitCode = sayWhyUnfinished({ folder, state, reasons }, 'the same command');
  });
}
