import type { PlanningOptions } from '@exgen/study';
import { answer, print, warn } from '@exgen/terminal';
import { CONFIG_HELP, type ExgenCommand, type JsonFlag } from '../command.ts';

export function validate(program: ExgenCommand): void {
  program
    .dataCommand('validate', 'report every mistake in a config and its dataset')
    .examples('validate benchmark.yaml')
    .argument('<config>', CONFIG_HELP)
    .action(async (config: string, flags: JsonFlag) => {
      const { planStudy } = await import('@exgen/study');
      const { ExgenError, formatProblem } = await import('@exgen/protocol');
      const { describeSize } = await import('../print/plan.ts');
      try {
        const { plan, warnings } = planStudy(config);
        answer(flags, { ok: true, problems: [], warnings }, () => {
          for (const warning of warnings) warn(formatProblem(warning));
          print(`${config} is valid: ${describeSize(plan)}.`);
        });
      } catch (error) {
        if (error instanceof ExgenError) answer(flags, { ok: false, problems: error.problems, warnings: [] }, () => {});
        throw error;
      }
    });
}

export function plan(program: ExgenCommand): void {
  program
    .dataCommand('plan', 'show what will run, what it can cost and what it can detect')
    .examples(
      'plan benchmark.yaml',
      'plan benchmark.yaml --set repetitions=5 --reuse pilot',
      'plan benchmark.yaml --lock',
    )
    .argument('<config>', CONFIG_HELP)
    .option('--lock', 'register the plan, in a file beside the config')
    .planOptions()
    .action(async (config: string, flags: JsonFlag & PlanningOptions & { lock?: boolean }) => {
      const { previewStudy } = await import('@exgen/study');
      const { printPlan } = await import('../print/plan.ts');
      const previewed = await previewStudy(config, flags, warn);
      const { forecast, reuse, registration } = previewed;
      answer(flags, { ...previewed.plan, forecast, reuse, registration }, () => printPlan(previewed, flags.lock));
    });
}
