import type { EvaluateOptions } from '@exgen/evaluator-host';
import type { Selection } from '@exgen/planner';
import type { QueueOptions } from '@exgen/queue';
import { answer } from '@exgen/terminal';
import { type ExgenCommand, type JsonFlag, RUN_HELP, wholeNumber } from '../command.ts';
import { EXIT } from '../exit.ts';

const BUILT_IN = ['bundle', 'checks', 'tests'];

export function evaluate(program: ExgenCommand): void {
  const command = program
    .dataCommand('evaluate', 'give a verdict to every candidate that has none')
    .examples('evaluate pilot', 'evaluate bundle pilot', 'evaluate process pilot --config style.yaml')
    .usage('[options] [evaluator] <run>')
    .argument('[evaluator]', "bundle, checks, tests or process (default: the plan's evaluators)")
    .argument('[run]', RUN_HELP)
    .option('--config <file>', "with process: one entry of `evaluators`; otherwise the run's config, if it has moved")
    .option('--amend', 'accept a changed evaluator, analysis or toolchain; the release lists it')
    .option('--concurrency <n>', 'evaluations at once', wholeNumber(1, 1024))
    .setOption()
    .isolationOption()
    .queueOptions()
    .toolOptions();
  command.action(
    async (first: string | undefined, second: string | undefined, flags: JsonFlag & EvaluateOptions & QueueOptions) => {
      const [name, run] = second === undefined ? [undefined, first] : [first, second];
      if (run === undefined) return command.error("error: missing required argument 'run'");
      const selection = select(name, flags.config, command);
      const { evaluateRun } = await import('@exgen/study');
      const { openControls } = await import('../controls.ts');
      const { printEvaluated } = await import('../print/evaluation.ts');
      await using controls = await openControls(flags);
      const options = { ...flags, config: selection.kind === 'file' ? undefined : flags.config };
      const { relistRewardFiles, writeResultFiles } = await import('@exgen/eval-protocol');
      if (flags.amend) await relistRewardFiles(run, options.config);
      const evaluated = await evaluateRun(run, selection, options, controls);
      answer(flags, evaluated, (end) => printEvaluated(end, flags.amend));
      const files = writeResultFiles(run, options.config);
      if (files) (await import('../print/eval-protocol.ts')).noteRewritten(files);
      const reasons = (await import('@exgen/evaluator-host')).waitingReasons(evaluated.evaluators);
      if (controls.stop.drain.aborted) process.exitCode = EXIT.stopped;
      else if (reasons.length > 0) {
        (await import('../open-requests.ts')).noteOpenRequests();
        const { sayWhyUnfinished } = await import('../print/status.ts');
        process.exitCode = sayWhyUnfinished({ state: 'paused', reasons, folder: run }, 'the same command');
      }
    },
  );
}

function select(name: string | undefined, config: string | undefined, command: ExgenCommand): Selection {
  if (name === undefined) return { kind: 'plan' };
  if (BUILT_IN.includes(name)) return { kind: 'built-in', name };
  if (name !== 'process')
    return command.error(`error: "${name}" is not an evaluator. Use bundle, checks, tests or process.`);
  return config ? { kind: 'file', file: config } : command.error('error: "evaluate process" needs --config FILE.');
}
