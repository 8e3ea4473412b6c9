import type { CompareOptions } from '@exgen/analysis';
import { answer, warn } from '@exgen/terminal';
import { InvalidArgumentError } from 'commander';
import { commaList, type ExgenCommand, type JsonFlag } from '../command.ts';
import { EXIT } from '../exit.ts';

const GATE_EXITS = { passed: EXIT.done, regression: EXIT.negative, incomplete: EXIT.notReady };

export function compare(program: ExgenCommand): void {
  program
    .dataCommand('compare', 'pair two runs or releases by case, and list what got better and worse')
    .examples('compare last-week today', 'compare baseline/ nightly --fail-on-regression --max-drop 10%')
    .argument('<before>', 'a run (its folder or id), or the folder of a release')
    .argument('<after>', 'likewise')
    .option('--systems <pairs>', 'compare only these: ids, or old=new (default: those with the same id)', commaList)
    .option('--fail-on-regression', 'exit 1 if a system got significantly worse, and 3 if results are missing')
    .option('--max-drop <x>', 'the same if a rate fell by more than x: 0.05 or 5% is five points', readDrop)
    .option('--common-cases', 'let a gate pass though earlier cases are gone or changed')
    .action(async (before: string, after: string, flags: JsonFlag & CompareOptions) => {
      const { compareSides } = await import('@exgen/analysis');
      const { openResults } = await import('@exgen/results');
      const { printComparison } = await import('../print/comparison.ts');
      const comparison = compareSides({ before: openResults(before), after: openResults(after) }, flags);
      answer(flags, comparison, printComparison);
      if (!comparison.gate) return;
      for (const text of comparison.gate.warnings) warn(text);
      process.exitCode = GATE_EXITS[comparison.gate.status];
    });
}

export function readDrop(text: string): number {
  const [, digits, percent] = /^(\d+\.?\d*|\.\d+) ?(%)?$/.exec(text) ?? [];
  // Moving the point in the text keeps 7% the very float that 0.07 is.
  const drop = Number(percent ? `${digits}e-2` : digits);
  if (drop < 1) return drop;
  if (digits && !percent && drop < 100)
    throw new InvalidArgumentError(`For ${digits} in 100, write ${digits}% or ${Number(`${digits}e-2`)}.`);
  throw new InvalidArgumentError('Give a share from 0 to below 1, such as 0.05, or percentage points, such as 5%.');
}
