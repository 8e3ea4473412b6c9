import { toJson } from '@exgen/files';
import { count } from '@exgen/protocol';
import type { Command } from 'commander';
import { parseCount } from '../comparison.ts';
import { crashTest } from './crash.ts';

export function crash(program: Command): void {
  program
    .command('crash')
    .description('kill `exgen study` at random moments, and compare the results with those of an undisturbed one')
    .option('--kills <n>', 'in all, over as many studies as it takes', parseCount, 200)
    .option('--seed <n>', 'of the moments', parseCount, 1)
    .option('--queue', 'work through a Redis and two workers, and kill those too (needs redis-server)')
    .option('--json', 'print everything as JSON')
    .action(async ({ json, ...options }: { kills: number; seed: number; queue?: boolean; json?: boolean }) => {
      const report = await crashTest(options, ({ study, target, manner, during }) =>
        console.error(`Study ${study}: ${target}, ${manner} while ${during}`),
      );
      if (report.faults.length > 0) process.exitCode = 1;
      if (json) return void process.stdout.write(toJson(report));
      console.log(
        `${count(report.kills.length, 'kill')} in ${count(report.kills.at(-1)?.study ?? 0, 'study', 'studies')}`,
      );
      for (const key of ['during', 'manner', 'target'] as const)
        for (const [name, same] of Map.groupBy(report.kills, (kill) => kill[key]))
          console.log(`${String(same.length).padStart(5)}  ${name}`);
      console.log(
        report.faults.join('\n') || 'Every study ended as the undisturbed one did, and nothing was left behind.',
      );
    });
}
