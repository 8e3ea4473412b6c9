import type { WorkerOptions } from '@exgen/queue';
import { answer, print } from '@exgen/terminal';
import { type ExgenCommand, type JsonFlag, queueOption, repeated, wholeNumber } from '../command.ts';
import { EXIT } from '../exit.ts';

export function worker(program: ExgenCommand): void {
  program
    .dataCommand('worker', 'make tries and verdicts for runs on other machines')
    .examples('worker --queue redis://queue.internal:6379 benchmark.yaml --concurrency 8')
    .argument('[config...]', 'the configs whose programs it may run; without one, only the built-in evaluators')
    .addOption(queueOption('the Redis to take work from').makeOptionMandatory())
    .option('--concurrency <n>', 'jobs at once (default: one for each core)', wholeNumber(1, 1024))
    .option('--evaluator <file>', 'also run this one entry of `evaluators`, for "evaluate process"', repeated)
    .setOption()
    .isolationOption()
    .toolOptions()
    .action(async (configs: string[], flags: JsonFlag & WorkerOptions) => {
      const { runWorker } = await import('@exgen/queue');
      const { createControls } = await import('../controls.ts');
      const { count } = await import('@exgen/protocol');
      answer(flags, await runWorker(configs, flags, createControls()), ({ worker, tries, evaluations }) =>
        print(`The worker ${worker} made ${count(tries, 'try', 'tries')} and ${count(evaluations, 'evaluation')}.`),
      );
      process.exitCode = EXIT.stopped;
    });
}
