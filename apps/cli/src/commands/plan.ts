import type { Command } from 'commander';
import { CONFIG_HELP, dataCommand, type IsolationFlag, isolationOption, type JsonFlag } from '../options.ts';
import { answer, print, warn } from '../terminal.ts';

export function validate(program: Command): void {
  dataCommand(program, 'validate', 'report every mistake in a config and its dataset', 'validate benchmark.yaml')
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

export function plan(program: Command): void {
  dataCommand(program, 'plan', 'show what will run, and its digest', 'plan benchmark.yaml')
    .argument('<config>', CONFIG_HELP)
    .addOption(isolationOption())
    .action(async (config: string, flags: JsonFlag & IsolationFlag) => {
      const { planStudy } = await import('@exgen/study');
      const { printPlan } = await import('../print/plan.ts');
      const planned = planStudy(config, flags);
      answer(flags, planned.plan, () => printPlan(planned));
    });
}
