import type { QueueOptions } from '@exgen/queue';
import type { StudyOptions } from '@exgen/study';
import { answer } from '@exgen/terminal';
import { CONFIG_HELP, type ExgenCommand, type JsonFlag } from '../command.ts';

export function study(program: ExgenCommand): void {
  program
    .dataCommand('study', 'run, evaluate, release and build the site; picks up where it stopped')
    .examples('study benchmark.yaml')
    .argument('<config>', CONFIG_HELP)
    .option('--id <id>', "the run's name (default: the config's id)")
    .option('--amend', 'accept a changed evaluator, analysis or toolchain; the release lists it')
    .disclosureOptions()
    .calibrationOption()
    .noPauseOption()
    .unregisteredOption()
    .planOptions()
    .queueOptions()
    .toolOptions()
    .action(async (config: string, flags: JsonFlag & StudyOptions & QueueOptions) => {
      const { runStudy } = await import('@exgen/study');
      const { buildSite } = await import('@exgen/site');
      const { openControls } = await import('../controls.ts');
      const { sayWhyUnfinished } = await import('../print/status.ts');
      const { warnOfErrors } = await import('../print/evaluation.ts');
      const { printStudy, studyJson } = await import('../print/study.ts');
      await using controls = await openControls(flags);
      const studied = await runStudy(config, flags, buildSite, controls);
      answer(flags, studyJson(studied), () => printStudy(studied));
      warnOfErrors(studied.evaluators);
      (await import('../open-requests.ts')).noteOpenRequests();
      process.exitCode = sayWhyUnfinished(studied, 'the same command');
    });
}
