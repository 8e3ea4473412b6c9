import { toJson } from '@exgen/files';
import { count } from '@exgen/protocol';
import type { Command } from 'commander';
import { parseCount } from '../comparison.ts';
import { type CrashOptions, crashTest } from './crash.ts';

export function crash(program: Command): void {
  program
    .command('crash')
    .description('kill exgen at random moments of its work, and compare the results with undisturbed ones')
    .option('--kills <n>', 'in all, over as many rounds as it takes', parseCount, 200)
    .option('--seed <n>', 'of the moments', parseCount, 1)
    .option('--study', 'kill `exgen study`, with its site, in place of the single commands')
    .option('--queue', 'let that study work through a Redis and two workers, and kill those too (needs redis-server)')
    .option('--json', 'print everything as JSON')
    .action(async ({ json, ...options }: CrashOptions & { json?: boolean }) => {
      const report = await crashTest(options, ({ round, target, manner, during }) =>
        console.error(`Round ${round}, ${during}: ${target}, ${manner}`),
      );
      if (report.faults.length > 0) process.exitCode = 1;
      if (json) return void process.stdout.write(toJson(report));
      console.log(`${count(report.kills.length, 'kill')} in ${count(report.kills.at(-1)?.round ?? 0, 'round')}`);
      for (const key of ['during', 'manner', 'target'] as const)
        for (const [name, same] of Map.groupBy(report.kills, (kill) => kill[key]))
          console.log(`${String(same.length).padStart(5)}  ${name}`);
      console.log(
        report.faults.join('\n') || 'Every round ended as the undisturbed one did, and nothing was left behind.',
      );
    });
}
