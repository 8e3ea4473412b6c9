import type { QueueOptions } from '@exgen/queue';
import type { StudyOptions } from '@exgen/study';
import { answer, print } from '@exgen/terminal';
import type { Command } from 'commander';
import {
  CONFIG_HELP,
  calibrationOption,
  dataCommand,
  type JsonFlag,
  noPauseOption,
  unregisteredOption,
  withPlanOptions,
  withQueueOptions,
  withToolOptions,
} from '../options.ts';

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
    .addOption(unregisteredOption());
  withToolOptions(withQueueOptions(withPlanOptions(command))).action(
    async (config: string, flags: JsonFlag & StudyOptions & QueueOptions) => {
      const [{ runStudy }, { buildSite }, { displayPath }] = await Promise.all([
        import('@exgen/study'),
        import('@exgen/site'),
        import('@exgen/files'),
      ]);
      const [
        { openControls },
        { printSummary },
        { adviseOnSpentRetries, sayWhyUnfinished },
        { printAmended, warnOfErrors },
        { printCalibration, printKind },
      ] = await Promise.all([
        import('../controls.ts'),
        import('../print/summary.ts'),
        import('../print/status.ts'),
        import('../print/evaluation.ts'),
        import('../print/release.ts'),
      ]);
      await using controls = await openControls(flags);
      const { published, folder, state, reasons, evaluators, amended } = await runStudy(
        config,
        flags,
        buildSite,
        controls,
      );
      const { release = null, site = null, summary = null } = published ?? {};
      const calibration = published?.manifest.calibration ?? null;
      const standing = { kind: published?.manifest.kind ?? null, unmet: published?.manifest.unmet ?? [] };
      answer(
        flags,
        {
          ending: state,
          reasons,
          run: folder,
          release,
          site,
          evaluators,
          summary,
          calibration,
          ...standing,
          ...amended,
        },
        () => {
          if (!published) return;
          printSummary(published.summary);
          adviseOnSpentRetries(published.summary.systems, folder);
          if (amended) printAmended(amended);
          print('');
          printKind(published.manifest);
          printCalibration(published);
          print(`\nRun      ${displayPath(folder)}\nRelease  ${displayPath(published.release)} (verified)`);
          print(`Site     ${displayPath(published.site)}/index.html`);
        },
      );
      warnOfErrors(evaluators);
      process.exitCode = sayWhyUnfinished({ folder, state, reasons }, 'the same command');
    },
  );
}
