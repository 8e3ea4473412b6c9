import type { QueueOptions } from '@exgen/queue';
import type { Generated } from '@exgen/runner';
import type { ResumeOptions, StartOptions } from '@exgen/study';
import { answer, note } from '@exgen/terminal';
import { CONFIG_HELP, type ExgenCommand, type JsonFlag, RUN_HELP } from '../command.ts';

type RunFlags = JsonFlag & StartOptions & QueueOptions & { configName?: string; configPath?: string };

export function run(program: ExgenCommand): void {
  const command = program
    .dataCommand('run', 'have every system generate its candidates')
    .examples(
      'run benchmark.yaml --id pilot --cases 3',
      'run benchmark.yaml --id full --reuse pilot',
      'run --config-name simple_apps_eval generation.enabled=false',
    )
    .usage('[options] <config>\n       exgen run [options] --config-name <name> [a.b=value...]')
    .argument('[config...]', `${CONFIG_HELP}; with --config-name, overrides`)
    .option('--id <id>', "the run's name (default: the config's id)")
    .option('--config-name <name>', 'a config of eval-protocol: generate, score and write its result files')
    .option('--config-path <folder>', 'where that config is (default: conf)')
    .unregisteredOption()
    .planOptions()
    .queueOptions()
    .toolOptions();
  command.action(async (words: string[], flags: RunFlags) => {
    const unfit = (['cases', 'systems', 'set', 'reuse'] as const).find((name) => flags[name] !== undefined);
    if (flags.configName !== undefined && unfit)
      return command.error(
        `error: --${unfit} is for a benchmark.yaml. With --config-name, write overrides as a.b=value.`,
      );
    if (flags.configName !== undefined && flags.queue && command.getOptionValueSource('queue') === 'cli')
      return command.error('error: --queue is for a benchmark.yaml, which the workers are given too.');
    if (flags.configName !== undefined) return runEval(flags.configName, words, flags);
    const [config] = words;
    if (flags.configPath !== undefined) return command.error('error: --config-path needs --config-name.');
    if (config === undefined) return command.error("error: missing required argument 'config'");
    if (words.length > 1) return command.error('error: too many arguments. Write --set a.b=value to override a key.');
    const { startRun } = await import('@exgen/study');
    const { openControls } = await import('../controls.ts');
    await using controls = await openControls(flags);
    await conclude(await startRun(config, flags, controls), flags);
  });
}

export function resume(program: ExgenCommand): void {
  program
    .dataCommand('resume', 'continue a run that was stopped, paused or killed')
    .examples('resume pilot')
    .argument('<run>', RUN_HELP)
    .option('--config <file>', "the run's config, if it has moved")
    .option('--retry-errors', 'after an outage: new tries for the attempts whose retries infrastructure errors used up')
    .setOption()
    .noPauseOption()
    .queueOptions()
    .toolOptions()
    .action(async (run: string, flags: JsonFlag & QueueOptions & ResumeOptions) => {
      const { resumeRun } = await import('@exgen/study');
      const { isTranslated, resumeEval } = await import('@exgen/eval-protocol');
      const { openControls } = await import('../controls.ts');
      const { concludeEval } = await import('../print/eval-protocol.ts');
      await using controls = await openControls(flags);
      if (isTranslated(run, flags.config))
        process.exitCode = concludeEval(await resumeEval(run, flags, controls), flags);
      else await conclude(await resumeRun(run, flags, controls), flags);
    });
}

async function runEval(configName: string, overrides: string[], flags: RunFlags): Promise<void> {
  const { startEval } = await import('@exgen/eval-protocol');
  const { createControls } = await import('../controls.ts');
  const { concludeEval } = await import('../print/eval-protocol.ts');
  const end = await startEval({ ...flags, configName, overrides }, createControls(), (id) =>
    note(`If this run is cut off, "exgen resume ${id}" finishes it.`),
  );
  process.exitCode = concludeEval(end, flags);
}

async function conclude(end: Generated, flags: JsonFlag): Promise<void> {
  const { runStatus } = await import('@exgen/results');
  const { printStatus, sayWhyUnfinished } = await import('../print/status.ts');
  const status = runStatus(end.folder);
  answer(flags, { ...status, ending: end.state, reasons: end.reasons }, printStatus);
  (await import('../open-requests.ts')).noteOpenRequests();
  process.exitCode = sayWhyUnfinished(end);
}
