import type { Generated, StartOptions } from '@exgen/study';
import type { Command } from 'commander';
import { CONFIG_HELP, dataCommand, isolationOption, type JsonFlag, noPauseOption, RUN_HELP } from '../options.ts';
import { answer } from '../terminal.ts';

export function run(program: Command): void {
  dataCommand(program, 'run', 'have every system generate its candidates', 'run benchmark.yaml --id pilot')
    .argument('<config>', CONFIG_HELP)
    .option('--id <id>', "the run's name (default: the config's id)")
    .addOption(isolationOption())
    .action(async (config: string, flags: JsonFlag & StartOptions) => {
      const [{ startRun }, { createControls }] = await Promise.all([import('@exgen/study'), import('../controls.ts')]);
      await conclude(await startRun(config, flags, createControls()), flags);
    });
}

export function resume(program: Command): void {
  dataCommand(program, 'resume', 'go on with a run that was stopped, paused or killed', 'resume pilot')
    .argument('<run>', RUN_HELP)
    .option('--config <file>', "the run's config, if it has moved")
    .addOption(noPauseOption())
    .action(async (run: string, flags: JsonFlag & { config?: string; pause?: boolean }) => {
      const [{ resumeRun }, { createControls }] = await Promise.all([import('@exgen/study'), import('../controls.ts')]);
      await conclude(await resumeRun(run, flags, createControls()), flags);
    });
}

async function conclude(end: Generated, flags: JsonFlag): Promise<void> {
  const { runStatus } = await import('@exgen/study');
  const { printStatus, sayWhyUnfinished } = await import('../print/status.ts');
  const status = runStatus(end.folder);
  answer(flags, { ...status, ending: end.state, reasons: end.reasons }, printStatus);
  process.exitCode = sayWhyUnfinished(end);
}
